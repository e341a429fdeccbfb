package dev.quadrille.massaction;

import dev.quadrille.api.study.StudyFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Lets a PEtab problem stand for the study that names it. */
@Component
public final class PetabFormat implements StudyFormat {
    @Override
    public String type() {
        return "petab";
    }

    @Override
    public String summary() {
        return "The YAML file of a PEtab problem, version 1, as a study of the mass-action model.";
    }

    @Override
    public List<String> suffixes() {
        return List.of(".yaml", ".yml");
    }

    @Override
    public Map<String, ?> read(Path file) {
        return Map.of(
                "model", Map.of("type", MassAction.TYPE, ModelTable.PETAB.key(), String.valueOf(file.getFileName())));
    }
}
