package dev.bitsieve.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;
import org.zeromq.ZMsg;

/// Drives a real kernel over the Jupyter protocol.
final class KernelClient implements AutoCloseable {
  private static final Gson GSON = new Gson();

  record Message(String type, String parent, JsonObject content) {}

  private final String key = UUID.randomUUID().toString();
  private final ZContext context = new ZContext();
  private final Map<String, ZMQ.Socket> sockets = new HashMap<>();
  private final Process process;

  /// `command` is a shell line to which the connection file is added.
  KernelClient(Path folder, String command) throws IOException {
    var connection =
        new HashMap<String, Object>(
            Map.of(
                "ip",
                "127.0.0.1",
                "transport",
                "tcp",
                "key",
                key,
                "signature_scheme",
                "hmac-sha256"));
    for (var channel : List.of("shell", "control", "iopub", "stdin", "hb")) {
      int port = Checkout.freePort();
      connection.put(channel + "_port", port);
      if (!channel.matches("stdin|hb")) {
        var socket =
            context.createSocket(channel.equals("iopub") ? SocketType.SUB : SocketType.DEALER);
        socket.connect("tcp://127.0.0.1:" + port);
        sockets.put(channel, socket);
      }
    }
    var file =
        Files.writeString(
            Files.createTempFile(folder, "connection", ".json"), GSON.toJson(connection));
    process =
        Checkout.shell(folder, "exec " + command + " " + file.getFileName())
            .redirectOutput(folder.resolve("kernel.log").toFile())
            .start();
    var output = sockets.get("iopub");
    output.subscribe("");
    output.setReceiveTimeOut(500);
    do {
      assertThat(process.isAlive())
          .as(() -> contentOf(folder.resolve("kernel.log").toFile()))
          .isTrue();
      send("shell", "kernel_info_request", Map.of());
    } while (ZMsg.recvMsg(output) == null);
    sockets.values().forEach(socket -> socket.setReceiveTimeOut(60_000));
  }

  String send(String channel, String type, Map<String, ?> content) {
    var id = UUID.randomUUID().toString();
    var header =
        Map.of(
            "msg_id",
            id,
            "msg_type",
            type,
            "username",
            "test",
            "session",
            "test",
            "version",
            "5.3");
    var parts = List.of(GSON.toJson(header), "{}", "{}", GSON.toJson(content));
    var message = new ZMsg();
    Stream.concat(Stream.of("<IDS|MSG>", sign(String.join("", parts))), parts.stream())
        .forEach(message::add);
    message.send(sockets.get(channel));
    return id;
  }

  private String sign(String text) {
    try {
      var mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /// Returns the messages up to and including the first that passes `last`.
  List<Message> readUntil(String channel, Predicate<Message> last) {
    var messages = new ArrayList<Message>();
    while (messages.isEmpty() || !last.test(messages.getLast())) {
      var frames =
          requireNonNull(ZMsg.recvMsg(sockets.get(channel)), "the kernel is silent").stream()
              .map(frame -> frame.getString(UTF_8))
              .toList();
      IntFunction<JsonObject> part =
          i -> GSON.fromJson(frames.get(frames.indexOf("<IDS|MSG>") + 2 + i), JsonObject.class);
      messages.add(
          new Message(
              part.apply(0).get("msg_type").getAsString(),
              part.apply(1).has("msg_id") ? part.apply(1).get("msg_id").getAsString() : "",
              part.apply(3)));
    }
    return messages;
  }

  String start(String code) {
    return send(
        "shell",
        "execute_request",
        Map.of(
            "code",
            code,
            "silent",
            false,
            "store_history",
            true,
            "user_expressions",
            Map.of(),
            "stop_on_error",
            true,
            "allow_stdin",
            false));
  }

  List<Message> finish(String request) {
    return readUntil(
        "iopub",
        message ->
            message.parent.equals(request)
                && message.type.equals("status")
                && message.content.toString().contains("idle"));
  }

  JsonObject reply(String request) {
    return readUntil("shell", message -> message.parent.equals(request)).getLast().content;
  }

  /// Presses Tab or Shift-Tab at the `|` of `cell`.
  JsonObject ask(String type, String cell) {
    int cursor = cell.codePointCount(0, cell.indexOf('|'));
    return reply(
        send(
            "shell",
            type,
            Map.of("code", cell.replace("|", ""), "cursor_pos", cursor, "detail_level", 0)));
  }

  /// Presses Stop once the cell's output holds `sign`, and returns the rest of its output.
  String stopAt(String sign, String code) {
    var request = start(code);
    try {
      readUntil("iopub", message -> message.parent.equals(request) && text(message).contains(sign));
    } finally {
      send("control", "interrupt_request", Map.of());
    }
    return text(finish(request));
  }

  /// Runs a cell, and returns all its output as text.
  String run(String code) {
    return text(finish(start(code)));
  }

  static String text(List<Message> messages) {
    return messages.stream()
        .map(KernelClient::text)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  private static String text(Message message) {
    return switch (message.type) {
      case "stream" -> message.content.get("text").getAsString();
      case "error" ->
          "ERROR "
              + String.join("\n", GSON.fromJson(message.content.get("traceback"), String[].class));
      case "execute_result", "display_data", "update_display_data" ->
          Optional.ofNullable(message.content.getAsJsonObject("data").get("text/plain"))
              .map(text -> text.getAsString())
              .orElse("");
      default -> "";
    };
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    context.close();
  }
}
