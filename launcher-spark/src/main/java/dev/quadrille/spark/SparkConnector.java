package dev.quadrille.spark;

import dev.quadrille.api.InputException;
import dev.quadrille.launcher.ClusterConnector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts Spark's driver. Whatever the user has set of Spark's own properties stands. */
public final class SparkConnector implements ClusterConnector {
    private static final String LOOPBACK = "127.0.0.1";

    @Override
    public Connection connect(String master, List<Path> bundles) throws IOException {
        SparkConf settings = new SparkConf()
                .setMaster(master)
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.locality.wait", "0");
        if (master.startsWith("local")) {
            settings.setIfMissing("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        // The bundles are packed first: they must be those that this run has just installed.
        Shipment shipment = new Shipment(bundles);
        JavaSparkContext spark;
        try {
            spark = new JavaSparkContext(settings);
        } catch (Exception e) { // Scala declares none
            shipment.close();
            throw new InputException("Spark did not start with the master " + master + " (" + e.getMessage()
                    + "); check that it runs, and name it as in spark://HOST:7077 or local[4]");
        }
        SparkCluster cluster = new SparkCluster(spark, shipment);
        try (Stream<Path> files = Files.list(SparkLauncher.folder())) {
            files.filter(file -> file.toString().endsWith(".jar") && !file.endsWith("launcher-spark.jar"))
                    .forEach(jar -> spark.addJar(jar.toUri().toString()));
        } catch (IOException e) {
            cluster.close();
            throw e;
        }
        return cluster;
    }
}
