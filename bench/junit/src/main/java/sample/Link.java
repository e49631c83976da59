package sample;

final class Link {
    private Link() {}

    static byte[] send(byte[] frame) {
        return frame;
    }
}
