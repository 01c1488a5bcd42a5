package dev.bitsieve.kernel;

import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.io.ByteArrayInputStream;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LineNumber;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.execution.LoaderDelegate;
import jdk.jshell.spi.ExecutionControl.ClassBytecodes;
import jdk.jshell.spi.ExecutionControl.ClassInstallException;
import jdk.jshell.spi.ExecutionControl.EngineTerminationException;
import jdk.jshell.spi.ExecutionControl.InternalException;
import jdk.jshell.spi.ExecutionControl.NotImplementedException;

/// Loads the classes of cells with a [StopCheck] in each method, loop and method reference, and
/// before each assignment to a cell's variable. Java has no other way to end a thread.
record StopWeaver(LoaderDelegate stock, ClassLoader loader) implements LoaderDelegate {
  private static final ClassDesc CHECK = ClassDesc.of(StopCheck.class.getName());

  @Override
  public void load(ClassBytecodes[] classes)
      throws ClassInstallException, NotImplementedException, EngineTerminationException {
    var unloaded =
        Stream.of(classes)
            .collect(
                Collectors.toMap(type -> ClassDesc.of(type.name()), ClassBytecodes::bytecodes));
    var hierarchy =
        ClassHierarchyResolver.ofResourceParsing(type ->
                unloaded.containsKey(type) ? new ByteArrayInputStream(unloaded.get(type)) : null)
            .orElse(ClassHierarchyResolver.ofResourceParsing(loader));
    var files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy));
    stock.load(Stream.of(classes).map(type -> woven(files, type)).toArray(ClassBytecodes[]::new));
  }

  private static ClassBytecodes woven(ClassFile files, ClassBytecodes type) {
    var model = files.parse(type.bytecodes());
    var bridges = new ArrayList<Bridge>();
    var weave =
        ClassTransform.transformingMethodBodies(
                CodeTransform.ofStateful(() -> new Checks(model, bridges)))
            .andThen(ClassTransform.endHandler(out -> bridges.forEach(each -> each.addTo(out))));
    try {
      return new ClassBytecodes(type.name(), files.transformClass(model, weave));
    } catch (IllegalArgumentException _) {
      return type; // a method at the JVM's limit of 64 KB has no room for checks
    }
  }

  /// A method that checks, and then calls what a reference such as `set::add` stood for.
  private record Bridge(String name, MethodTypeDesc type, DirectMethodHandleDesc target, int line) {
    void addTo(ClassBuilder owner) {
      owner.withMethodBody(
          name,
          type,
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC,
          code -> {
            code.lineNumber(line).invokestatic(CHECK, "check", MTD_void).loadConstant(target);
            for (int i = 0; i < type.parameterCount(); i++) {
              code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
            }
            code.invokevirtual(CD_MethodHandle, "invoke", type)
                .return_(TypeKind.from(type.returnType()));
          });
    }
  }

  /// Weaves one method.
  private static final class Checks implements CodeTransform {
    private final ClassModel owner;
    private final List<Bridge> bridges;
    private final Set<Label> passed = new HashSet<>();
    private boolean entered;
    private int line = 1;

    Checks(ClassModel owner, List<Bridge> bridges) {
      this.owner = owner;
      this.bridges = bridges;
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
      if (element instanceof Instruction instruction && needsCheck(instruction)) {
        code.invokestatic(CHECK, "check", MTD_void);
        entered = true;
      }
      if (element instanceof LabelTarget target) {
        passed.add(target.label());
      } else if (element instanceof LineNumber number) {
        line = number.line();
      }
      switch (element) {
        case InvokeInstruction call
            when call.owner().name().equalsString("java/lang/System")
                && call.name().equalsString("exit") ->
            code.invokestatic(CHECK, "exit", call.typeSymbol());
        case InvokeDynamicInstruction call
            when call.bootstrapMethod().methodName().equals("metafactory") ->
            code.invokedynamic(bridged(call.invokedynamic().asSymbol()));
        default -> code.with(element);
      }
    }

    private boolean needsCheck(Instruction instruction) {
      return !entered
          || (instruction instanceof BranchInstruction jump && passed.contains(jump.target()))
          || (instruction instanceof FieldInstruction field && field.opcode() == Opcode.PUTSTATIC);
    }

    private DynamicCallSiteDesc bridged(DynamicCallSiteDesc lambda) {
      var arguments = lambda.bootstrapArgs();
      var target = (DirectMethodHandleDesc) arguments[1];
      var self = owner.thisClass().asSymbol();
      if (target.owner().equals(self)) {
        return lambda;
      }
      var type = target.invocationType();
      for (int captured = 0; captured < lambda.invocationType().parameterCount(); captured++) {
        type = type.changeParameterType(captured, lambda.invocationType().parameterType(captured));
      }
      var bridge = new Bridge("lambda$checked$" + bridges.size(), type, target, line);
      bridges.add(bridge);
      var kind =
          owner.flags().has(AccessFlag.INTERFACE)
              ? DirectMethodHandleDesc.Kind.INTERFACE_STATIC
              : DirectMethodHandleDesc.Kind.STATIC;
      arguments[1] = MethodHandleDesc.ofMethod(kind, self, bridge.name(), type);
      return lambda.withArgs(arguments);
    }
  }

  @Override
  public void classesRedefined(ClassBytecodes[] classes) {
    stock.classesRedefined(classes);
  }

  @Override
  public void addToClasspath(String path) throws EngineTerminationException, InternalException {
    stock.addToClasspath(path);
  }

  @Override
  public Class<?> findClass(String name) throws ClassNotFoundException {
    return stock.findClass(name);
  }
}
