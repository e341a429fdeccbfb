package dev.quadrille.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.opaque.ParameterList;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A study's command line, and the files that it needs in its working folder. */
final class Program {
    private static final String STUDY_FOLDER = "{study}";
    private static final int LARGEST_TEMPLATE = 1 << 28;

    private final Settings settings;
    private final Path studyFolder;
    private final Path executable;
    private final Optional<Path> outputFile;
    private final List<Template> arguments = new ArrayList<>();
    private final Set<Path> files = new LinkedHashSet<>();
    private final Set<Path> inPlace = new LinkedHashSet<>();

    /** Both are by their names in the working folder. */
    private final Map<Path, Path> copies = new LinkedHashMap<>();

    private final Map<Path, Template> templates = new LinkedHashMap<>();

    Program(Settings settings) {
        this.settings = settings;
        Value command = settings.values().get(CommandModel.COMMAND.key());
        if (command != null && command.content() instanceof String) {
            throw command.mustBe("a list of words such as [\"python3\", \"model.py\"], since no shell splits it");
        }
        List<String> words = settings.get(CommandModel.COMMAND);
        if (command == null || words.isEmpty() || words.stream().anyMatch(word -> word.contains("\0"))) {
            throw settings.error(CommandModel.COMMAND, "must name a program, and have no null character");
        }
        studyFolder = command.origin().folder().toAbsolutePath();
        executable = find(words.getFirst().replace(STUDY_FOLDER, studyFolder.toString()));
        files.add(executable);
        outputFile = settings.get(CommandModel.OUTPUT_FILE).map(this::withinWorkingFolder);

        Map<String, Integer> places = new HashMap<>();
        settings.get(ParameterList.SETTING).forEach(parameter -> places.put(parameter.name(), places.size()));
        if (places.containsKey("study")) {
            throw settings.error(ParameterList.SETTING, "has \"study\", but {study} is the study's folder; rename it");
        }
        // A template is read byte by byte, so that it keeps its encoding.
        Map<String, Integer> placesByBytes = new HashMap<>();
        places.forEach((name, place) -> placesByBytes.put(new String(name.getBytes(UTF_8), ISO_8859_1), place));
        settings.get(CommandModel.TEMPLATES).forEach(file -> addTemplate(file, placesByBytes));
        settings.get(CommandModel.FILES).forEach(this::addCopy);
        words.stream().skip(1).forEach(word -> arguments.add(new Template(argument(word), places)));
    }

    private Path find(String name) {
        Path beside = studyFolder.resolve(name);
        if (name.contains("/") || name.contains(File.separator)) {
            if (!isProgram(beside)) {
                throw settings.error(
                        CommandModel.COMMAND,
                        "starts with " + beside.normalize()
                                + (Files.isRegularFile(beside)
                                        ? ", which is not executable; use chmod +x, or put its interpreter first"
                                        : ", which is no file; names are relative to the study"));
            }
            return beside;
        }
        String cure = Files.isRegularFile(beside)
                ? "write \"./" + name + "\" for the file beside the study"
                : name.contains(" ") ? "make each word an entry of the list" : "install it, or give its whole path";
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .flatMap(folder -> Stream.of(Path.of(folder, name), Path.of(folder, name + ".exe")))
                .filter(Program::isProgram)
                .findFirst()
                .orElseThrow(() -> settings.error(
                        CommandModel.COMMAND, "starts with \"" + name + "\", which is not on the PATH; " + cure))
                .toAbsolutePath();
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    private Path withinWorkingFolder(String name) {
        return asPath(name)
                .map(Path::normalize)
                .filter(Program::staysInside)
                .orElseThrow(
                        () -> settings.error(
                                CommandModel.OUTPUT_FILE,
                                "must be a name within the working folder, such as \"out.txt\", since solves run side by side"));
    }

    private static boolean staysInside(Path name) {
        return !name.isAbsolute() && !name.startsWith("..") && !name.toString().isEmpty();
    }

    private static Optional<Path> asPath(String word) {
        try {
            return Optional.of(Path.of(word));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    /** A file that an argument names must be there for the program, as it would be in the study's folder. */
    private String argument(String written) {
        String word = written.replace(STUDY_FOLDER, studyFolder.toString());
        Optional<Path> named = asPath(word.replaceFirst("^-[-\\w]+=", "")).map(Path::normalize);
        if (named.isEmpty() || named.equals(outputFile) || !Files.isRegularFile(studyFolder.resolve(named.get()))) {
            return word;
        }
        Path file = studyFolder.resolve(named.get());
        if (staysInside(named.get())) {
            if (!templates.containsKey(named.get())) {
                addCopy(file);
            }
            return word;
        }
        files.add(file);
        inPlace.add(file);
        return named.get().isAbsolute() ? word : word.replaceFirst("^(-[-\\w]+=)?.*", "$1") + file;
    }

    private void addCopy(Path file) {
        copies.put(claimName(file, CommandModel.FILES), file);
    }

    private void addTemplate(Path file, Map<String, Integer> places) {
        Template template;
        try {
            if (Files.size(file) > LARGEST_TEMPLATE) {
                throw settings.error(CommandModel.TEMPLATES, "has " + file + ", which is over 256 MB; split it");
            }
            template = new Template(Files.readString(file, ISO_8859_1), places);
        } catch (IOException e) {
            throw settings.error(CommandModel.TEMPLATES, "has " + file + ", which cannot be read: " + e);
        }
        if (template.isConstant()) {
            throw settings.error(
                    CommandModel.TEMPLATES,
                    "has " + file + ", which names no parameter; write {"
                            + settings.get(ParameterList.SETTING).getFirst().name()
                            + "} where that value belongs, and save it as UTF-8");
        }
        templates.put(claimName(file, CommandModel.TEMPLATES), template);
    }

    /** Its path from the study's folder, or its bare name if it lies elsewhere. */
    private Path claimName(Path given, Setting<?> listed) {
        Path file = given.toAbsolutePath().normalize();
        Path folder = studyFolder.normalize();
        Path name = file.startsWith(folder) ? folder.relativize(file) : file.getFileName();
        Path other = copies.getOrDefault(name, file).toAbsolutePath().normalize();
        if (templates.containsKey(name) || !other.equals(file) || outputFile.equals(Optional.of(name))) {
            throw settings.error(listed, "would put a second " + name + " in the working folder; list each name once");
        }
        files.add(file);
        return name;
    }

    String name() {
        return executable.getFileName().toString();
    }

    /** Everything that is known to be run or read. */
    List<Path> files() {
        return List.copyOf(files);
    }

    /** Of the files that each solve reads anew, which templates are not. */
    Stamps stamps() {
        List<Path> read = new ArrayList<>(List.of(executable));
        read.addAll(copies.values());
        read.addAll(inPlace);
        try {
            return new Stamps(read, inPlace);
        } catch (IOException e) {
            throw settings.error(CommandModel.COMMAND, "needs a file that cannot be read: " + e);
        }
    }

    Optional<Path> outputFile() {
        return outputFile;
    }

    /** Fills a working folder for a point, and gives the command to run there. */
    ProcessBuilder layOut(Path folder, double[] point) throws IOException {
        for (Map.Entry<Path, Path> copy : copies.entrySet()) {
            Files.copy(copy.getValue(), place(folder, copy.getKey()));
        }
        for (Map.Entry<Path, Template> template : templates.entrySet()) {
            Files.writeString(
                    place(folder, template.getKey()), template.getValue().at(point), ISO_8859_1);
        }
        List<String> words = new ArrayList<>(List.of(executable.toString()));
        arguments.forEach(argument -> words.add(argument.at(point)));
        return new ProcessBuilder(words).directory(folder.toFile());
    }

    private static Path place(Path folder, Path name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return file;
    }
}
