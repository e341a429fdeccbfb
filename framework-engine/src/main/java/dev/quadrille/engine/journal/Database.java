package dev.quadrille.engine.journal;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.zip.CRC32C;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;

/**
 * The journal's SQLite file: numbered {@link Block}s, and an index from some of their keys. An index of every key would
 * cost more than most solves. Only this class and {@link NativeLibrary} load SQLite.
 */
final class Database implements AutoCloseable {
    /** The last is what a damaged schema makes of a sound query. */
    private static final Set<SQLiteErrorCode> DAMAGE =
            Set.of(SQLiteErrorCode.SQLITE_NOTADB, SQLiteErrorCode.SQLITE_CORRUPT, SQLiteErrorCode.SQLITE_ERROR);

    private final Path file;
    private final byte[] identity;
    private final Connection connection;
    private final PreparedStatement addBlock;
    private final PreparedStatement addAnchor;
    private final PreparedStatement findBlock;
    private final PreparedStatement findAnchor;
    private long blocks;

    /** A clear mark says that no key of the index ends in these bits. It spares a new run nearly all queries. */
    private final boolean[] marks = new boolean[1 << 20];

    /** @param identity enters each block's checksum, so that no block serves another study, wherever it is copied */
    static Database open(Path file, String identity) {
        NativeLibrary.load();
        try {
            Connection connection =
                    JDBC.createConnection(JDBC.PREFIX + file.toAbsolutePath().toUri(), new Properties());
            try {
                return new Database(file, identity, connection);
            } catch (SQLException | InputException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    private Database(Path file, String identity, Connection connection) throws SQLException {
        this.file = file;
        this.identity = identity.getBytes(StandardCharsets.UTF_8);
        this.connection = connection;
        try (Statement sql = connection.createStatement()) {
            // Pages of four times the usual size halve the cost of a byte; larger ones make the index dear.
            sql.executeUpdate("pragma page_size = 16384");
            // With the exclusive lock the log needs no shared memory, which network disks lack.
            sql.executeUpdate(
                    "pragma locking_mode = exclusive; pragma journal_mode = wal; pragma synchronous = normal; pragma wal_autocheckpoint = 256");
            long format = number(sql, "pragma user_version");
            if (format == 0) {
                sql.executeUpdate("""
                        begin;
                        create table blocks (id integer primary key, checksum integer not null, solves blob not null);
                        create table anchors (key integer, block integer, primary key (key, block)) without rowid;
                        pragma user_version = %s;
                        commit""".formatted(RunRecord.FORMAT));
            } else {
                RunRecord.requireFormat(file, String.valueOf(format));
            }
            blocks = number(sql, "select max(id) from blocks");
        }
        if (blocks > 0) {
            Arrays.fill(marks, true);
        }
        addBlock = connection.prepareStatement("insert into blocks values (?, ?, ?)");
        addAnchor = connection.prepareStatement("insert or ignore into anchors values (?, ?)");
        findBlock = connection.prepareStatement("select checksum, solves from blocks where id = ?");
        findAnchor = connection.prepareStatement("select block from anchors where key = ? order by block limit 8");
    }

    private static long number(Statement sql, String query) throws SQLException {
        try (ResultSet row = sql.executeQuery(query)) {
            return row.next() ? row.getLong(1) : 0;
        }
    }

    /** Stores them all, or none. */
    synchronized void append(List<Block> more) {
        try {
            connection.setAutoCommit(false);
            for (Block block : more) {
                List<Key> anchors = new ArrayList<>();
                byte[] bytes = block.bytes(anchors);
                addBlock.setLong(1, ++blocks);
                addBlock.setLong(2, checksum(bytes));
                addBlock.setBytes(3, bytes);
                addBlock.executeUpdate();
                for (Key anchor : anchors) {
                    marks[markOf(anchor)] = true;
                    addAnchor.setLong(1, anchor.high());
                    addAnchor.setLong(2, blocks);
                    addAnchor.addBatch();
                }
            }
            addAnchor.executeBatch();
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    private int markOf(Key key) {
        return (int) key.high() & (marks.length - 1);
    }

    /** The blocks to which the index leads from a key. Those that are being appended may be missed. */
    List<Long> blocksAt(Key key) {
        return marks[markOf(key)] ? query(key) : List.of();
    }

    private synchronized List<Long> query(Key key) {
        try {
            findAnchor.setLong(1, key.high());
            List<Long> found = new ArrayList<>();
            try (ResultSet rows = findAnchor.executeQuery()) {
                while (rows.next()) {
                    found.add(rows.getLong(1));
                }
            }
            return found;
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    /** A damaged block counts as missing, and its solves are done again. */
    synchronized Optional<byte[]> block(long id) {
        try {
            findBlock.setLong(1, id);
            try (ResultSet row = findBlock.executeQuery()) {
                byte[] bytes = row.next() ? row.getBytes(2) : null;
                return bytes != null && row.getLong(1) == checksum(bytes) ? Optional.of(bytes) : Optional.empty();
            }
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    private long checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(identity);
        crc.update(bytes);
        return crc.getValue();
    }

    private static RuntimeException failure(Path file, SQLException e) {
        SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(e.getErrorCode());
        if (DAMAGE.contains(code)) {
            return new InputException(file + " is damaged; restore it from a copy, or start again with --overwrite");
        }
        return Journal.unwritable(
                file, new IOException(code == SQLiteErrorCode.SQLITE_FULL ? "the disk is full" : e.getMessage(), e));
    }

    /** @throws UncheckedIOException if the log cannot be folded into the file; both then stay, and are whole */
    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }
}
