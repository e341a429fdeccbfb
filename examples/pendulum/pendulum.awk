# A damped pendulum. It reads its length and damping, and prints its angle after 1, 2, 3 and 4 seconds.
{
    angle = 1
    step = 0.001
    for (count = 1; count <= 4000; count++) {
        speed -= step * (9.81 / $1 * sin(angle) + $2 * speed)
        angle += step * speed
        if (count % 1000 == 0) printf "%.17g\n", angle
    }
}
