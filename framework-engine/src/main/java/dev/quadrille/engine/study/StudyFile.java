package dev.quadrille.engine.study;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Reads a study in the format that its file's name tells, and applies overrides of its keys. */
public final class StudyFile {
    private StudyFile() {}

    public static Study read(Path file, List<String> overrides, Plugins plugins) {
        Origin origin = new Origin(file.toString(), 0, "", file.resolveSibling(""));
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw origin.error(
                    (Files.exists(file) ? "this is a folder" : "there is no such file") + "; name a TOML study");
        }
        String name = String.valueOf(file.getFileName());
        Value study = plugins.all(StudyFormat.class).stream()
                .filter(format -> format.suffixes().stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith))
                .findFirst()
                .map(format -> Value.of(format.read(file), origin))
                .orElseGet(() -> TomlStudy.read(file, origin));
        for (String override : overrides) {
            study = TomlStudy.override(study, override);
        }
        return new Study(name.replaceFirst("(?<=.)\\.[^.]*$", ""), new Settings(study));
    }
}
