package dev.quadrille.distribution;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.quadrille");
    private static final Pattern MODULE = Pattern.compile("/([a-z-]+?)(-\\d[^/]*)?\\.jar!");
    private static final String LAUNCHER = "dev.quadrille.launcher..";

    private static final String SPARK_LAUNCHER = "dev.quadrille.spark..";

    private static String module(JavaClass type) {
        Matcher jar = MODULE.matcher(type.getSource().orElseThrow().getUri().toString());
        assertThat(jar.find()).as("the module of %s", type).isTrue();
        return jar.group(1);
    }

    private static boolean mayUse(String user, String used) {
        return used.equals(user)
                || used.equals("framework-api")
                || (used.equals("launcher") && user.equals("launcher-spark"))
                || (used.equals("numerics") && (user.startsWith("plugin-") || user.equals("framework-engine")));
    }

    @Test
    void modulesMeetOnlyInTheApiAndNumerics() {
        assertThat(CLASSES.stream().map(ArchitectureTest::module).distinct())
                .contains("framework-api", "framework-engine", "launcher", "numerics", "plugin-quadrature");
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getName().startsWith("dev.quadrille."))
                        .filter(use -> !mayUse(module(use.getOriginClass()), module(use.getTargetClass()))))
                .isEmpty();
    }

    @Test
    void theApiNeedsOnlyTheJdk() {
        noClasses()
                .that()
                .resideInAPackage("dev.quadrille.api..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("dev.quadrille.api..", "java..", "org.osgi.annotation..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void osgiStaysAtTheEdge() {
        noClasses()
                .that()
                .resideOutsideOfPackage(LAUNCHER)
                .and()
                .haveNameNotMatching(".*\\.(EngineComponent|WiredRevision|ShellComponent.*)")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.osgi.framework..", "org.apache.felix.framework..")
                .check(CLASSES);
    }

    @Test
    void bundlesNeitherPrintNorExitNorKeepStaticState() {
        JavaClasses bundles =
                CLASSES.that(DescribedPredicate.not(JavaClass.Predicates.resideInAnyPackage(LAUNCHER, SPARK_LAUNCHER)));
        GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(bundles);
        noClasses().should().callMethod(System.class, "exit", int.class).check(bundles);
        fields().that().areStatic().should().beFinal().check(bundles);
    }
}
