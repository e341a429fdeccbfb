package dev.quadrille.engine.study;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Independent groups of parameters, each with a joint law of its own. */
final class BlockLaw implements JointLaw {
    /** @param parameters where the law's parameters stand among all */
    record Block(JointLaw law, int[] parameters) {
        double[] gather(double[] all) {
            return Arrays.stream(parameters).mapToDouble(j -> all[j]).toArray();
        }
    }

    private final List<Block> blocks;
    private final JointLaw[] lawOf;
    private final int[] placeInLaw;

    private BlockLaw(List<Block> blocks, int dimension) {
        this.blocks = blocks;
        lawOf = new JointLaw[dimension];
        placeInLaw = new int[dimension];
        for (Block block : blocks) {
            for (int k = 0; k < block.parameters().length; k++) {
                lawOf[block.parameters()[k]] = block.law();
                placeInLaw[block.parameters()[k]] = k;
            }
        }
    }

    /** The simplest form of the product, since estimators gain from knowing that parameters are independent. */
    static JointLaw of(List<Block> blocks, int dimension) {
        if (blocks.size() == 1) {
            return blocks.getFirst().law();
        }
        BlockLaw product = new BlockLaw(blocks, dimension);
        List<Law> laws = new ArrayList<>();
        for (int j = 0; j < dimension; j++) {
            if (!(product.lawOf[j] instanceof IndependentLaws independent)) {
                return product;
            }
            laws.add(independent.laws().get(product.placeInLaw[j]));
        }
        return new IndependentLaws(laws);
    }

    @Override
    public int dimension() {
        return lawOf.length;
    }

    @Override
    public StandardVariable standard(int variable) {
        return lawOf[variable].standard(placeInLaw[variable]);
    }

    @Override
    public void fromStandard(double[] standard, double[] point) {
        for (Block block : blocks) {
            double[] part = new double[block.parameters().length];
            block.law().fromStandard(block.gather(standard), part);
            for (int k = 0; k < part.length; k++) {
                point[block.parameters()[k]] = part[k];
            }
        }
    }

    @Override
    public double logDensity(double[] point) {
        double sum = 0;
        for (Block block : blocks) {
            sum += block.law().logDensity(block.gather(point));
        }
        return sum;
    }

    @Override
    public Interval support(int parameter) {
        return lawOf[parameter].support(placeInLaw[parameter]);
    }
}
