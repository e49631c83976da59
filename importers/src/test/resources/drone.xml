<?xml version="1.0"?>
<mavlink>
  <enums>
    <enum name="STATE"><entry value="1" name="STANDBY"/><entry name="ARMED"/></enum>
    <enum name="FAULTS" bitmask="true"><entry value="1" name="GPS"/><entry value="2**7" name="POWER"/><entry value="256" name="WIDE"/></enum>
  </enums>
  <messages>
    <!-- These fields are those of MAVLink's HEARTBEAT, whose CRC_EXTRA is 50. -->
    <message id="0" name="HEARTBEAT">
      <field type="uint8_t" name="type" enum="STATE"/>
      <field type="uint8_t" name="autopilot"/>
      <field type="uint8_t" name="base_mode" enum="FAULTS"/>
      <field type="uint32_t" name="custom_mode"/>
      <field type="uint8_t" name="system_status"/>
      <field type="uint8_t_mavlink_version" name="mavlink_version"/>
    </message>
    <!-- And these are those of STATUSTEXT, with 83. -->
    <message id="253" name="STATUSTEXT">
      <field type="uint8_t" name="severity"/>
      <field type="char[50]" name="text"/>
      <extensions/>
      <field type="uint16_t" name="id"/>
      <field type="uint8_t" name="chunk_seq"/>
    </message>
    <message id="7" name="ODD"><field type="bool" name="flag"/></message>
  </messages>
</mavlink>
