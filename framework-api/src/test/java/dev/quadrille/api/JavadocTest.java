package dev.quadrille.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

class JavadocTest {
    @Test
    void everyPackageAndPublicTypeSaysWhatItIs() throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<String> silent = new ArrayList<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
                Stream<Path> paths = Files.walk(Path.of("src/main/java"))) {
            List<Path> sources = paths.filter(Files::isRegularFile).toList();
            assertThat(sources).isNotEmpty();
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
            DocTrees comments = DocTrees.instance(task);
            for (CompilationUnitTree unit : task.parse()) {
                String file = unit.getSourceFile().getName();
                Stream.<com.sun.source.tree.Tree>concat(
                                Stream.of(unit.getPackage()).filter(_ -> file.endsWith("package-info.java")),
                                unit.getTypeDecls().stream()
                                        .filter(type -> ((ClassTree) type)
                                                .getModifiers()
                                                .getFlags()
                                                .contains(Modifier.PUBLIC)))
                        .filter(declared -> comments.getDocComment(comments.getPath(unit, declared)) == null)
                        .forEach(_ -> silent.add(file));
            }
        }
        assertThat(silent)
                .as("files without a comment on their package or type")
                .isEmpty();
    }
}
