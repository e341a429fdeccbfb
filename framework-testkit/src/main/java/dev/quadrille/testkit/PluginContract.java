package dev.quadrille.testkit;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What every service owes a user who types {@code describe}. */
public interface PluginContract {
    Plugin plugin();

    @Test
    default void hasATypeAndASummary() {
        assertTrue(plugin().type().matches("[a-z][a-z0-9]*(-[a-z0-9]+)*"), "a type is lower case with hyphens");
        assertFalse(plugin().summary().isBlank(), "the summary is blank");
    }

    @Test
    default void settingsExplainThemselves() {
        assertExplained(plugin().settings());
        assertTrue(
                plugin().settings().stream().noneMatch(setting -> setting.key().equals("type")),
                "the key type chooses the plugin and cannot be one of its settings");
    }

    /** Each key is declared once, with help, a type, and a default that its own reader accepts. */
    static void assertExplained(List<Setting<?>> settings) {
        Set<String> keys = new HashSet<>();
        for (Setting<?> setting : settings) {
            String key = setting.key();
            assertTrue(keys.add(key), key + " is declared twice");
            assertFalse(setting.help().isBlank() || setting.help().equalsIgnoreCase(key), key + " has no help");
            assertFalse(setting.type().isBlank(), key + " has no type");
            if (!setting.required()) {
                assertDoesNotThrow(() -> Settings.of(Map.of()).get(setting), key + " refuses its own default");
            }
            assertExplained(setting.children());
        }
    }
}
