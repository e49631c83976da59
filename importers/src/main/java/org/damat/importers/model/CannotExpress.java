package org.damat.importers.model;

/** Ends the reading of one field or one message. Its text completes the words "left out, because". */
public final class CannotExpress extends Exception {
    private final String place;

    public CannotExpress(String place, String why) {
        super(why, null, false, false);
        this.place = place;
    }

    public String place() {
        return place;
    }

    public String why() {
        return String.valueOf(getMessage());
    }
}
