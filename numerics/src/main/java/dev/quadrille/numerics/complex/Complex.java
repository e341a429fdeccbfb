package dev.quadrille.numerics.complex;

/** A complex number of moderate size: its square must neither overflow nor underflow. */
public record Complex(double re, double im) {
    public static final Complex ZERO = new Complex(0, 0);
    public static final Complex ONE = new Complex(1, 0);
    public static final Complex I = new Complex(0, 1);

    public static Complex real(double re) {
        return new Complex(re, 0);
    }

    public static Complex polar(double modulus, double angle) {
        return new Complex(modulus * StrictMath.cos(angle), modulus * StrictMath.sin(angle));
    }

    public Complex plus(Complex z) {
        return new Complex(re + z.re, im + z.im);
    }

    public Complex plus(double x) {
        return new Complex(re + x, im);
    }

    public Complex minus(Complex z) {
        return new Complex(re - z.re, im - z.im);
    }

    public Complex times(Complex z) {
        return new Complex(re * z.re - im * z.im, re * z.im + im * z.re);
    }

    public Complex times(double x) {
        return new Complex(re * x, im * x);
    }

    public Complex inverse() {
        return conjugate().times(1 / squaredAbs());
    }

    public Complex conjugate() {
        return new Complex(re, -im);
    }

    public double squaredAbs() {
        return re * re + im * im;
    }

    public double abs() {
        return Math.sqrt(squaredAbs());
    }

    /** The principal logarithm. */
    public Complex log() {
        return new Complex(StrictMath.log(abs()), StrictMath.atan2(im, re));
    }
}
