package org.sbml.jsbml.util;

import java.io.IOException;
import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.NullMarked;

/** Stands in for JSBML's class of this name, which finds its messages in a way that Java forbids to modules. */
@NullMarked
public final class ResourceManager {
    private ResourceManager() {}

    public static ResourceBundle getBundle(String name) throws IOException, ReflectiveOperationException {
        return new XMLResourceBundleControl()
                .newBundle(
                        name, Locale.ROOT, XMLResourceBundleControl.XML, ResourceManager.class.getClassLoader(), false);
    }
}
