package dev.quadrille.massaction.ode;

/** One point's view of a memory that holds several side by side. */
record Lane(double[] memory, int width, int index) {
    static final Lane NONE = new Lane(new double[0], 0, 0);

    double get(int slot) {
        return memory[slot * width + index];
    }

    void set(int slot, double value) {
        memory[slot * width + index] = value;
    }

    void set(int first, double[] values) {
        for (int k = 0; k < values.length; k++) {
            set(first + k, values[k]);
        }
    }
}
