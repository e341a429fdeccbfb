package dev.quadrille.engine.output;

import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Mesh;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * A field on triangles as a VTK unstructured grid, with one array for each component. The arrays are binary, compressed
 * and in Base64, so every bit is kept and the file is still plain XML.
 */
record VtuFile(String name, Mesh mesh, List<Field.Component> components) implements ResultFile, TextFile {
    private static final byte VTK_TRIANGLE = 5;
    private static final int VALUES_PER_BLOCK = 1 << 17;

    private enum Type {
        UINT8("UInt8", Byte.BYTES),
        INT32("Int32", Integer.BYTES),
        FLOAT64("Float64", Double.BYTES);

        private final String vtkName;
        private final int bytes;

        Type(String vtkName, int bytes) {
            this.vtkName = vtkName;
            this.bytes = bytes;
        }
    }

    @Override
    public String suffix() {
        return ".vtu";
    }

    @Override
    public void writeText(Writer out) throws IOException {
        double[][] nodes = mesh.nodes();
        int[] corners = mesh.corners();
        out.write("""
            <?xml version="1.0" encoding="UTF-8"?>
            <VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian" header_type="UInt64" \
            compressor="vtkZLibDataCompressor">
            <UnstructuredGrid>
            """);
        out.write("<Piece NumberOfPoints=\"" + nodes[0].length + "\" NumberOfCells=\"" + mesh.cells() + "\">\n");
        writeComponents(out, mesh.location() == Mesh.Location.NODES ? "PointData" : "CellData");
        out.write("<Points>\n");
        array(
                out,
                "NumberOfComponents=\"3\"",
                Type.FLOAT64,
                3 * nodes[0].length,
                (bytes, i) -> bytes.putDouble(i % 3 < 2 ? nodes[i % 3][i / 3] : 0));
        out.write("</Points>\n<Cells>\n");
        array(out, named("connectivity"), Type.INT32, corners.length, (bytes, i) -> bytes.putInt(corners[i]));
        array(out, named("offsets"), Type.INT32, mesh.cells(), (bytes, cell) -> bytes.putInt(3 * (cell + 1)));
        array(out, named("types"), Type.UINT8, mesh.cells(), (bytes, _) -> bytes.put(VTK_TRIANGLE));
        out.write("</Cells>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
    }

    /** A viewer colours by the array that {@code Scalars} names. */
    private void writeComponents(Writer out, String element) throws IOException {
        out.write("<" + element + " Scalars=" + quoted(components.getFirst().name()) + ">\n");
        for (Field.Component component : components) {
            double[] values = component.values();
            array(out, named(component.name()), Type.FLOAT64, values.length, (bytes, i) -> bytes.putDouble(values[i]));
        }
        out.write("</" + element + ">\n");
    }

    /**
     * The header is the count of blocks, the size of a whole one and of a partial last one, and each one's compressed
     * size. It is encoded apart from the blocks.
     */
    private static void array(Writer out, String attributes, Type type, int count, ObjIntConsumer<ByteBuffer> put)
            throws IOException {
        int blocks = (count + VALUES_PER_BLOCK - 1) / VALUES_PER_BLOCK;
        ByteBuffer block = ByteBuffer.allocate(Math.min(count, VALUES_PER_BLOCK) * type.bytes);
        block.order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer header = ByteBuffer.allocate((3 + blocks) * Long.BYTES);
        header.order(ByteOrder.LITTLE_ENDIAN)
                .putLong(blocks)
                .putLong((long) VALUES_PER_BLOCK * type.bytes)
                .putLong((long) (count % VALUES_PER_BLOCK) * type.bytes);
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        for (int first = 0; first < count; first += VALUES_PER_BLOCK) {
            block.clear();
            for (int i = first; i < Math.min(count, first + VALUES_PER_BLOCK); i++) {
                put.accept(block, i);
            }
            int before = compressed.size();
            deflate(block.array(), block.position(), compressed);
            header.putLong(compressed.size() - before);
        }
        out.write("<DataArray type=\"" + type.vtkName + "\" " + attributes + " format=\"binary\">");
        out.write(Base64.getEncoder().encodeToString(header.array()));
        out.write(Base64.getEncoder().encodeToString(compressed.toByteArray()));
        out.write("</DataArray>\n");
    }

    private static void deflate(byte[] block, int length, ByteArrayOutputStream into) throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (DeflaterOutputStream zlib = new DeflaterOutputStream(into, deflater, 1 << 16)) {
            zlib.write(block, 0, length);
        } finally {
            deflater.end();
        }
    }

    private static String named(String name) {
        return "Name=" + quoted(name);
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;")
                + '"';
    }
}
