package dev.quadrille.release;

import java.util.Arrays;
import java.util.Properties;
import java.util.Set;

/** Calls a main class, and then prints what that left behind in the JVM. */
public final class Watchful {
    /** Threads of the JDK and the frameworks, which hold nothing of their users. */
    private static final String SHARED =
            "process reaper.*|ForkJoinPool.commonPool.*|Keep-Alive-Timer|CompletableFutureDelayScheduler|FelixResolver-.*";
    /** What the JDK and the frameworks set for themselves. */
    private static final String THEIRS = "user.timezone|osgi.*|org.osgi.*|eclipse.*|equinox.*|gosh.args";

    private Watchful() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, InterruptedException {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        Properties properties = (Properties) System.getProperties().clone();
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(arguments, 1, arguments.length));
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!threads.contains(thread) && !thread.getName().matches(SHARED)) {
                thread.join(3000);
                if (thread.isAlive()) {
                    System.out.println("left running: " + thread.getName());
                }
            }
        }
        System.getProperties().forEach((key, value) -> {
            if (!value.equals(properties.get(key)) && !key.toString().matches(THEIRS)) {
                System.out.println("left set: " + key);
            }
        });
    }
}
