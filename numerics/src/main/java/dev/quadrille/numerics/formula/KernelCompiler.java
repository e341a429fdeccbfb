package dev.quadrille.numerics.formula;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.quadrille.numerics.formula.Expression.Call;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Writes the class of one kernel. A large tree becomes many, since the JIT leaves a method
 * of more than 8,000 bytes to the interpreter.
 */
final class KernelCompiler {
    /** The bytecode that a method's operands may fill. Half the JIT's limit leaves it room to inline. */
    private static final int METHOD_BYTES = 4_000;
    /** A larger operand gets a kernel of its own, so that the three arguments of a call always fit. */
    private static final int OPERAND_BYTES = METHOD_BYTES / 3;

    private static final int LEAF_BYTES = 10;
    private static final int CALL_BYTES = 3;
    private static final int BRANCH_BYTES = 24;

    private static final ClassDesc KERNEL = ClassDesc.of(Kernel.class.getName());
    private static final MethodTypeDesc EVALUATE = MethodTypeDesc.of(CD_double, CD_double.arrayType(), CD_double);
    private static final MethodTypeDesc CONSTRUCTOR =
            MethodTypeDesc.of(CD_void, KERNEL.arrayType(), CD_double.arrayType(), CD_int.arrayType());
    private static final int VALUES = 1;
    private static final int CARRY = 2;

    private final CodeBuilder code;
    /** Compiled once this class is written, since writing one class within another takes much of the stack. */
    private final List<Expression> parts = new ArrayList<>();

    private final boolean shared;
    private final DoubleStream.Builder constants = DoubleStream.builder();
    private final IntStream.Builder indices = IntStream.builder();
    private int constantCount;
    private int indexCount;

    private KernelCompiler(CodeBuilder code, boolean shared) {
        this.code = code;
        this.shared = shared;
    }

    /**
     * Compiles a tree.
     *
     * @param shared whether to keep constants and indices out of the code, so that trees of one shape get one class
     */
    static Kernel compile(Expression expression, KernelClasses classes, boolean shared) {
        if (!(expression instanceof Chain(Expression first, List<Link> links))) {
            return define(classes, shared, compiler -> compiler.emit(expression));
        }
        List<Kernel> pieces = new ArrayList<>();
        Iterator<Link> rest = links.iterator();
        do {
            pieces.add(define(classes, shared, compiler -> {
                int filled = pieces.isEmpty() ? compiler.operand(first) : compiler.carry();
                while (rest.hasNext() && filled <= METHOD_BYTES - OPERAND_BYTES) {
                    Link link = rest.next();
                    filled += compiler.operand(link.operand()) + CALL_BYTES;
                    compiler.apply(link.operation());
                }
            }));
        } while (rest.hasNext());
        return pieces.size() == 1 ? pieces.getFirst() : new Kernel.Sequence(pieces.toArray(new Kernel[0]));
    }

    /** Loads a class whose method returns the value that the body pushes. */
    private static Kernel define(KernelClasses classes, boolean shared, Consumer<KernelCompiler> body) {
        // No method is long enough for a wide jump, so the body runs exactly once.
        List<KernelCompiler> used = new ArrayList<>();
        byte[] bytes = ClassFile.of(ClassFile.ShortJumpsOption.FAIL_ON_SHORT_JUMPS)
                .build(
                        KERNEL.nested("Of"),
                        type -> type.withFlags(ClassFile.ACC_FINAL | ClassFile.ACC_SUPER)
                                .withSuperclass(KERNEL)
                                .withMethodBody(
                                        INIT_NAME,
                                        CONSTRUCTOR,
                                        0,
                                        code -> code.aload(0)
                                                .aload(1)
                                                .aload(2)
                                                .aload(3)
                                                .invokespecial(KERNEL, INIT_NAME, CONSTRUCTOR)
                                                .return_())
                                .withMethodBody("evaluate", EVALUATE, 0, code -> {
                                    used.add(new KernelCompiler(code, shared));
                                    body.accept(used.getFirst());
                                    code.dreturn();
                                }));
        KernelCompiler compiler = used.getFirst();
        Kernel[] parts = new Kernel[compiler.parts.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = compile(compiler.parts.get(i), classes, shared);
        }
        return classes.instantiate(
                bytes,
                parts,
                compiler.constants.build().toArray(),
                compiler.indices.build().toArray());
    }

    /** A bound on the length of a tree's code; counting stops once it passes {@code most}. */
    private static int bytes(Expression expression, int most) {
        int total = LEAF_BYTES;
        if (expression instanceof Call(Operation operation, List<Expression> arguments)) {
            total = operation == Operation.IF ? BRANCH_BYTES : CALL_BYTES;
            for (int i = 0; i < arguments.size() && total <= most; i++) {
                total += bytes(arguments.get(i), most - total);
            }
        } else if (expression instanceof Chain(Expression first, List<Link> links)) {
            total = bytes(first, most);
            for (int i = 0; i < links.size() && total <= most; i++) {
                total += CALL_BYTES + bytes(links.get(i).operand(), most - total);
            }
        }
        return total;
    }

    /** Pushes a chain's result so far, and returns a bound on the bytes that took. */
    private int carry() {
        code.dload(CARRY);
        return CALL_BYTES;
    }

    /** Pushes a tree's value, and returns a bound on the bytes that took. */
    private int operand(Expression expression) {
        int bytes = bytes(expression, OPERAND_BYTES);
        if (bytes <= OPERAND_BYTES) {
            emit(expression);
            return bytes;
        }
        entry("parts", KERNEL, parts.size())
                .aaload()
                .aload(VALUES)
                .dconst_0()
                .invokevirtual(KERNEL, "evaluate", EVALUATE);
        parts.add(expression);
        return BRANCH_BYTES;
    }

    private void emit(Expression expression) {
        switch (expression) {
            case Constant constant -> constant(constant.value());
            case Variable variable -> variable(variable.index());
            case Chain chain -> {
                emit(chain.first());
                for (Link link : chain.links()) {
                    emit(link.operand());
                    apply(link.operation());
                }
            }
            case Call call when call.operation() == Operation.IF -> branch(call.arguments());
            case Call call -> {
                for (Expression argument : call.arguments()) {
                    operand(argument);
                }
                apply(call.operation());
            }
        }
    }

    private void constant(double value) {
        if (shared) {
            constants.add(value);
            entry("constants", CD_double, constantCount++).daload();
        } else {
            code.loadConstant(value);
        }
    }

    private void variable(int index) {
        code.aload(VALUES);
        if (shared) {
            indices.add(index);
            entry("indices", CD_int, indexCount++).iaload();
        } else {
            code.loadConstant(index);
        }
        code.daload();
    }

    /** Pushes one of the kernel's arrays, and an index into it. */
    private CodeBuilder entry(String field, ClassDesc element, int index) {
        return code.aload(0).getfield(KERNEL, field, element.arrayType()).loadConstant(index);
    }

    /** Evaluates only the branch taken. A condition that is NaN stays on the stack as the result. */
    private void branch(List<Expression> arguments) {
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        operand(arguments.get(0));
        code.dup2().dup2().dcmpl().ifne(end).dconst_0().dcmpl().ifeq(otherwise);
        operand(arguments.get(1));
        code.goto_(end).labelBinding(otherwise);
        operand(arguments.get(2));
        code.labelBinding(end);
    }

    private void apply(Operation operation) {
        switch (operation) {
            case ADD -> code.dadd();
            case SUBTRACT -> code.dsub();
            case MULTIPLY -> code.dmul();
            case DIVIDE -> code.ddiv();
            case NEGATE -> code.dneg();
            default ->
                code.invokestatic(
                        ClassDesc.of(operation.owner.getName()),
                        operation.method,
                        MethodTypeDesc.of(CD_double, Collections.nCopies(operation.arity(), CD_double)));
        }
    }
}
