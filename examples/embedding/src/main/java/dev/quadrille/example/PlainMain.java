package dev.quadrille.example;

import dev.quadrille.api.study.StudyRunner;
import java.io.IOException;

/** Without OSGi: on the module path or the class path. */
public final class PlainMain {
    private PlainMain() {}

    public static void main(String[] arguments) throws IOException {
        Host.runStudies(StudyRunner.load());
    }
}
