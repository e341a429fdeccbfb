package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import dev.quadrille.api.study.Cluster;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Finds a run its cluster. {@code launcher-spark} provides one, and is on the class path only when it is asked for. */
public interface ClusterConnector {
    /** A cluster that a run holds until it ends. */
    interface Connection extends Cluster, Closeable {}

    /**
     * Connects to a cluster.
     *
     * @param bundles the jars that its workers must install
     * @throws InputException if the master is not the address of one
     */
    Connection connect(String master, List<Path> bundles) throws IOException;
}
