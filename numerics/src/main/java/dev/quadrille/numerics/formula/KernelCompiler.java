package dev.quadrille.numerics.formula;

import dev.quadrille.numerics.formula.Expression.Call;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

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

    private static final String KERNEL = Type.getInternalName(Kernel.class);
    private static final String PARTS = "[L" + KERNEL + ";";
    private static final String EVALUATE = "([DD)D";
    private static final int VALUES = 1;
    private static final int CARRY = 2;

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final MethodVisitor code;
    private final List<Kernel> parts = new ArrayList<>();
    private final KernelClasses classes;
    private final boolean shared;
    private final DoubleStream.Builder constants = DoubleStream.builder();
    private final IntStream.Builder indices = IntStream.builder();
    private int constantCount;
    private int indexCount;

    private KernelCompiler(KernelClasses classes, boolean shared) {
        this.classes = classes;
        this.shared = shared;
        writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, KERNEL + "$Of", null, KERNEL, null);
        code = writer.visitMethod(0, "evaluate", EVALUATE, null, null);
        code.visitCode();
    }

    /**
     * Compiles a tree.
     *
     * @param shared whether to keep constants and indices out of the code, so that trees of one shape get one class
     */
    static Kernel compile(Expression expression, KernelClasses classes, boolean shared) {
        KernelCompiler compiler = new KernelCompiler(classes, shared);
        if (!(expression instanceof Chain chain)) {
            compiler.emit(expression);
            return compiler.define();
        }
        List<Kernel> pieces = new ArrayList<>();
        int filled = compiler.operand(chain.first());
        for (Link link : chain.links()) {
            if (filled > METHOD_BYTES - OPERAND_BYTES) {
                pieces.add(compiler.define());
                compiler = new KernelCompiler(classes, shared);
                compiler.code.visitVarInsn(Opcodes.DLOAD, CARRY);
                filled = 0;
            }
            filled += compiler.operand(link.operand()) + CALL_BYTES;
            compiler.apply(link.operation());
        }
        pieces.add(compiler.define());
        return pieces.size() == 1 ? pieces.get(0) : new Kernel.Sequence(pieces.toArray(new Kernel[0]));
    }

    /** A bound on the length of a tree's code; counting stops once it passes {@code most}. */
    private static int bytes(Expression expression, int most) {
        int total = LEAF_BYTES;
        if (expression instanceof Call call) {
            total = call.operation() == Operation.IF ? BRANCH_BYTES : CALL_BYTES;
            for (int i = 0; i < call.arguments().size() && total <= most; i++) {
                total += bytes(call.arguments().get(i), most - total);
            }
        } else if (expression instanceof Chain chain) {
            total = bytes(chain.first(), most);
            for (int i = 0; i < chain.links().size() && total <= most; i++) {
                total += CALL_BYTES + bytes(chain.links().get(i).operand(), most - total);
            }
        }
        return total;
    }

    /** Pushes a tree's value, and returns a bound on the bytes that took. */
    private int operand(Expression expression) {
        int bytes = bytes(expression, OPERAND_BYTES);
        if (bytes <= OPERAND_BYTES) {
            emit(expression);
            return bytes;
        }
        entry("parts", PARTS, parts.size(), Opcodes.AALOAD);
        code.visitVarInsn(Opcodes.ALOAD, VALUES);
        code.visitInsn(Opcodes.DCONST_0);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, KERNEL, "evaluate", EVALUATE, false);
        parts.add(compile(expression, classes, shared));
        return BRANCH_BYTES;
    }

    private void emit(Expression expression) {
        if (expression instanceof Constant constant) {
            constant(constant.value());
        } else if (expression instanceof Variable variable) {
            variable(variable.index());
        } else if (expression instanceof Chain chain) {
            emit(chain.first());
            for (Link link : chain.links()) {
                emit(link.operand());
                apply(link.operation());
            }
        } else if (expression instanceof Call call && call.operation() == Operation.IF) {
            branch(call.arguments());
        } else if (expression instanceof Call call) {
            for (Expression argument : call.arguments()) {
                operand(argument);
            }
            apply(call.operation());
        }
    }

    private void constant(double value) {
        if (shared) {
            constants.add(value);
            entry("constants", "[D", constantCount++, Opcodes.DALOAD);
        } else {
            code.visitLdcInsn(value);
        }
    }

    private void variable(int index) {
        code.visitVarInsn(Opcodes.ALOAD, VALUES);
        if (shared) {
            indices.add(index);
            entry("indices", "[I", indexCount++, Opcodes.IALOAD);
        } else {
            code.visitLdcInsn(index);
        }
        code.visitInsn(Opcodes.DALOAD);
    }

    /** Pushes an entry of one of the kernel's arrays. */
    private void entry(String field, String type, int index, int load) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, KERNEL, field, type);
        code.visitLdcInsn(index);
        code.visitInsn(load);
    }

    /** Evaluates only the branch taken. A condition that is NaN stays on the stack as the result. */
    private void branch(List<Expression> arguments) {
        Label otherwise = new Label();
        Label end = new Label();
        operand(arguments.get(0));
        code.visitInsn(Opcodes.DUP2);
        code.visitInsn(Opcodes.DUP2);
        code.visitInsn(Opcodes.DCMPL);
        code.visitJumpInsn(Opcodes.IFNE, end);
        code.visitInsn(Opcodes.DCONST_0);
        code.visitInsn(Opcodes.DCMPL);
        code.visitJumpInsn(Opcodes.IFEQ, otherwise);
        operand(arguments.get(1));
        code.visitJumpInsn(Opcodes.GOTO, end);
        code.visitLabel(otherwise);
        operand(arguments.get(2));
        code.visitLabel(end);
    }

    private void apply(Operation operation) {
        switch (operation) {
            case ADD -> code.visitInsn(Opcodes.DADD);
            case SUBTRACT -> code.visitInsn(Opcodes.DSUB);
            case MULTIPLY -> code.visitInsn(Opcodes.DMUL);
            case DIVIDE -> code.visitInsn(Opcodes.DDIV);
            case NEGATE -> code.visitInsn(Opcodes.DNEG);
            default -> {
                String owner = Type.getInternalName(operation.owner);
                String descriptor = "(" + "D".repeat(operation.arity()) + ")D";
                code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, operation.method, descriptor, false);
            }
        }
    }

    /** Returns the value on the stack, and loads the class. */
    private Kernel define() {
        code.visitInsn(Opcodes.DRETURN);
        code.visitMaxs(0, 0);
        String signature = "(" + PARTS + "[D[I)V";
        MethodVisitor constructor = writer.visitMethod(0, "<init>", signature, null, null);
        constructor.visitCode();
        for (int slot = 0; slot < 4; slot++) {
            constructor.visitVarInsn(Opcodes.ALOAD, slot);
        }
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, KERNEL, "<init>", signature, false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);
        return classes.instantiate(
                writer.toByteArray(),
                parts.toArray(new Kernel[0]),
                constants.build().toArray(),
                indices.build().toArray());
    }
}
