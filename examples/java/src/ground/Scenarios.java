package ground;

/** The tests. The argument names one. */
final class Scenarios {
    private final Station station = new Station();
    private final Simulator satellite = new Simulator();

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Object passed = Scenarios.class.getDeclaredMethod(arguments[0]).invoke(new Scenarios());
        System.exit(passed.equals(true) ? 0 : 1);
    }

    boolean showsTheVoltage() {
        station.receive(satellite.housekeeping(8100));
        station.receive(satellite.housekeeping(7900));
        return station.millivolts == 7900;
    }

    boolean warnsOfALowBattery() {
        station.receive(satellite.housekeeping(6400));
        return station.batteryIsLow();
    }

    boolean switchesThePayloadOn() {
        satellite.execute(station.payloadCommand(true));
        station.receive(satellite.housekeeping(7900));
        return station.payloadOn;
    }
}
