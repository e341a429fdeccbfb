package dev.quadrille.numerics.mesh;

/** Triangles and lines that form no mesh. The message gives cause and cure; the reader adds the place. */
final class MeshException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MeshException(String complaint) {
        super(complaint);
    }
}
