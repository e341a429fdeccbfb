package dev.quadrille.command;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A process that is ended on closing, with all its descendants. */
final class ProcessTree implements AutoCloseable {
    /** The time for a launcher such as mpirun to end its own jobs. */
    private static final long GRACE_MILLIS = 500;

    private final Process root;

    /** Descendants are noted while the process runs, since one whose parent has ended can no longer be traced. */
    private final Set<ProcessHandle> members = new LinkedHashSet<>();

    private int waits;

    ProcessTree(ProcessBuilder command) throws IOException {
        root = command.start();
    }

    boolean awaitEnd(long millis) throws InterruptedException {
        if (root.waitFor(millis, TimeUnit.MILLISECONDS)) {
            return true;
        }
        // Ever more rarely, since each look reads the system's whole list of processes.
        if (Integer.bitCount(++waits) == 1) {
            noteMembers();
        }
        return false;
    }

    int status() {
        return root.exitValue();
    }

    private void noteMembers() {
        members.add(root.toHandle());
        members.removeIf(member -> !member.isAlive());
        Set<ProcessHandle> found = new LinkedHashSet<>();
        for (ProcessHandle member : members) {
            if (!found.contains(member)) {
                member.descendants().forEach(found::add);
            }
        }
        members.addAll(found);
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        noteMembers();
        members.forEach(ProcessHandle::destroy);
        interrupted |= !awaitMembers();
        noteMembers();
        members.forEach(ProcessHandle::destroyForcibly);
        interrupted |= !awaitMembers();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Says whether it was left undisturbed. */
    private boolean awaitMembers() {
        try {
            for (long waited = 0;
                    waited < GRACE_MILLIS && members.stream().anyMatch(ProcessHandle::isAlive);
                    waited += 10) {
                Thread.sleep(10);
            }
            return true;
        } catch (InterruptedException _) {
            return false;
        }
    }
}
