package dev.bitsieve.kernel;

import static java.util.Objects.requireNonNull;

import io.github.spencerpark.jupyter.channels.JupyterConnection;
import io.github.spencerpark.jupyter.channels.JupyterInputStream;
import io.github.spencerpark.jupyter.channels.Loop;
import io.github.spencerpark.jupyter.channels.ShellReplyEnvironment;
import io.github.spencerpark.jupyter.kernel.BaseKernel;
import io.github.spencerpark.jupyter.kernel.display.Renderer;
import io.github.spencerpark.jupyter.kernel.magic.MagicParser;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import jdk.jshell.JShell;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.execution.LoaderDelegate;
import org.jspecify.annotations.Nullable;

/// The parts of IJava 1.4.0 that its public interface does not reach. All reflection on it is here.
final class IJava {
  private static final String MAIN_CLASS = "io.github.spencerpark.ijava.IJava";
  private static final String KERNEL_CLASS = "io.github.spencerpark.ijava.JavaKernel";

  final BaseKernel kernel;

  private IJava(BaseKernel kernel) {
    this.kernel = kernel;
  }

  private interface Reflective<T> {
    T get() throws ReflectiveOperationException;
  }

  /// The kernel that this code runs in.
  static IJava running() {
    return new IJava(
        reflect(() ->
            (BaseKernel) Class.forName(MAIN_CLASS).getMethod("getKernelInstance").invoke(null)));
  }

  /// A new kernel, which IJava's own helpers will take for the running one.
  static IJava create() {
    return reflect(() -> {
      var kernel =
          Class.forName(KERNEL_CLASS).asSubclass(BaseKernel.class).getConstructor().newInstance();
      field(Class.forName(MAIN_CLASS), "kernel").set(null, kernel);
      return new IJava(kernel);
    });
  }

  JShell shell() {
    return (JShell) get(get(kernel, "evaluator"), "shell");
  }

  /// Hands each compiled snippet to `runner`, in place of IJava's threads.
  void runSnippetsWith(Function<Callable<?>, Future<?>> runner) {
    var executor =
        new ScheduledThreadPoolExecutor(0) {
          @Override
          @SuppressWarnings("unchecked") // IJava's tasks all return Object
          public <T> Future<T> submit(Callable<T> snippet) {
            return (Future<T>) runner.apply(snippet);
          }
        };
    var control = executionControl();
    set(control.getClass(), "executor", control, executor);
  }

  /// It needs a JVM flag, which only our own launcher passes, and does nothing without it.
  void wrapLoader(UnaryOperator<LoaderDelegate> wrapper) {
    if (isOpen(DirectExecutionControl.class)) {
      var control = executionControl();
      var loader = (LoaderDelegate) get(control, "loaderDelegate");
      set(DirectExecutionControl.class, "loaderDelegate", control, wrapper.apply(loader));
    }
  }

  private Object executionControl() {
    var evaluator = get(kernel, "evaluator");
    var controls = (Map<?, ?>) get(get(evaluator, "executionControlProvider"), "controllers");
    return requireNonNull(controls.get(get(evaluator, "executionControlID")));
  }

  void replaceRenderer(Renderer renderer) {
    set(BaseKernel.class, "renderer", kernel, renderer);
  }

  void wrapMagicParser(UnaryOperator<MagicParser> wrapper) {
    var transformer = get(kernel, "magicsTransformer");
    var parser = (MagicParser) get(transformer, "parser");
    set(transformer.getClass(), "parser", transformer, wrapper.apply(parser));
  }

  /// A cell with its magics turned into Java.
  String rewriteMagics(String cell) {
    var transformer = get(kernel, "magicsTransformer");
    return reflect(() ->
        (String)
            transformer
                .getClass()
                .getMethod("transformMagics", String.class)
                .invoke(transformer, cell));
  }

  int nextCellNumber() {
    return ((AtomicInteger) get(kernel, "executionCount")).getAndIncrement();
  }

  /// Sends what cells print and display to `cell`, or nowhere.
  void directOutputTo(@Nullable ShellReplyEnvironment cell, boolean mayAskForInput) {
    var io = kernel.getIO();
    for (var stream : List.of(get(io, "jupyterOut"), get(io, "jupyterErr"), io.in, io.display)) {
      set(stream.getClass(), "env", stream, cell);
    }
    ((JupyterInputStream) io.in).setEnabled(mayAskForInput);
  }

  /// The connection that the running cell came by.
  JupyterConnection connection() {
    var cell = (ShellReplyEnvironment) get(kernel.getIO().display, "env");
    return (JupyterConnection) get(cell.getShell(), "connection");
  }

  /// The threads that listen to Jupyter.
  static List<Loop> loops(JupyterConnection connection) {
    return List.of(
        (Loop) get(get(connection, "shell"), "ioloop"),
        (Loop) get(get(connection, "control"), "ioloop"),
        (Loop) get(get(connection, "heartbeat"), "pulse"));
  }

  /// Lets Shift-Tab find Javadoc in `folder`. Like [#wrapLoader], it needs a JVM flag.
  void addSources(Path folder) {
    var analysis = shell().sourceCodeAnalysis();
    if (isOpen(analysis.getClass())) {
      var sources =
          reflect(() -> {
            var find = analysis.getClass().getDeclaredMethod("findSources");
            find.setAccessible(true);
            return new ArrayList<Object>((List<?>) find.invoke(analysis));
          });
      sources.add(folder);
      set(analysis.getClass(), "availableSources", analysis, sources);
    }
  }

  private static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), IJava.class.getModule());
  }

  /// The static field that holds a cell's variable.
  static Field variable(ClassLoader loader, String wrapperClass, String name) {
    return reflect(() -> field(loader.loadClass(wrapperClass), name));
  }

  static @Nullable Object read(Field variable) {
    return reflect(() -> Optional.ofNullable(variable.get(null))).orElse(null);
  }

  static void write(Field variable, @Nullable Object value) {
    set(variable.getDeclaringClass(), variable.getName(), null, value);
  }

  private static Object get(Object target, String name) {
    return reflect(() -> field(target.getClass(), name).get(target));
  }

  private static void set(
      Class<?> type, String name, @Nullable Object target, @Nullable Object value) {
    reflect(() -> {
      field(type, name).set(target, value);
      return name;
    });
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    try {
      var field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      if (type.getSuperclass() == null) {
        throw e;
      }
      return field(type.getSuperclass(), name);
    }
  }

  private static <T> T reflect(Reflective<T> work) {
    try {
      return work.get();
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof RuntimeException thrown) {
        throw thrown;
      }
      throw new IllegalStateException("bitsieve needs to run in IJava 1.4.0, but: " + e, e);
    }
  }
}
