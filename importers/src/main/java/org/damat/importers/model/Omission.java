package org.damat.importers.model;

/**
 * Something in the source that the layouts do not express.
 *
 * @param message the message that it belongs to, or empty
 * @param place the file and the line
 */
public record Omission(String message, String place, String what, String why) {
    @Override
    public String toString() {
        return place + ": left out " + what + ", because " + why + ".";
    }
}
