package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/// Real JupyterLab, started as a user with a new home folder would, in headless Chromium.
final class Lab {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  final ChromeDriver browser;
  private final Process server;
  private final String address;

  /// Serves `folder`, and downloads to it.
  Lab(Path folder, String driver) throws Exception {
    var log = folder.resolve("lab.log");
    server =
        Checkout.shell(
                folder,
                "export BITSIEVE_SCALE=0.001 HOME=$PWD; exec \"$ROOT/bitsieve\" lab --no-browser --expose-app-in-browser --ServerApp.root_dir=. --port "
                    + Checkout.freePort()
                    + " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate --LabApp.news_url=None --LabApp.extension_manager=readonly")
            .redirectOutput(log.toFile())
            .start();
    var pattern = Pattern.compile("http://127.0.0.1:\\d+/lab\\?token=\\w{20,}");
    Checkout.await(() -> !server.isAlive() || pattern.matcher(Files.readString(log)).find());
    var url = pattern.matcher(Files.readString(log));
    assertThat(url.find()).as(Files.readString(log)).isTrue();
    address = url.group();
    var options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--window-size=1200,6000",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + folder.resolve("browser"))
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", folder.toString()));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(new File(driver)).build(),
            options);
    browser.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
  }

  void open(String notebook) throws Exception {
    browser.get(address.replace("/lab?", "/lab/tree/" + notebook + "?reset&"));
    awaitIdle();
  }

  void reload() throws Exception {
    browser.navigate().refresh();
    awaitIdle();
  }

  private void awaitIdle() throws Exception {
    await(() -> script("return notebook.sessionContext.session.kernel.status").equals("idle"));
  }

  void command(String name) {
    script("return jupyterapp.commands.execute('" + name + "').then(() => 0)");
  }

  /// In `code`, `notebook` is the open one.
  String script(String code) {
    return String.valueOf(
        browser.executeScript("const notebook = window.jupyterapp?.shell.currentWidget;" + code));
  }

  /// The text of all that matches a CSS selector.
  String text(String selector) {
    return script(
        "return [...document.querySelectorAll('" + selector + "')].map(e => e.textContent).join()");
  }

  /// If it waits in vain, it leaves a picture of the page in `target/`.
  void await(BooleanSupplier condition) throws Exception {
    var deadline = Instant.now().plus(PATIENCE);
    Checkout.await(() -> {
      if (Instant.now().isAfter(deadline)) {
        var page = Checkout.ROOT.resolve("target/lab.png");
        Files.write(page, browser.getScreenshotAs(OutputType.BYTES));
        throw new AssertionError("Waited in vain. See " + page);
      }
      try {
        return condition.getAsBoolean();
      } catch (WebDriverException stillLoading) {
        return false;
      }
    });
  }

  void close() throws InterruptedException {
    browser.quit();
    server.toHandle().destroy();
    server.waitFor();
  }
}
