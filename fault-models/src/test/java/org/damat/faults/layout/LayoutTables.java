package org.damat.faults.layout;

import java.util.Optional;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.FaultTable;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;

/** Layouts and fault models for tests. */
final class LayoutTables {
    static final String MQTT = """
            Layout,Field,Type,Bits,Count,ByteOrder,If,Match,Measures,Valid,Names
            Publish,type,UINT,4,,,,3,,,
            Publish,dup,UINT,1,,,,,,,
            Publish,qos,UINT,2,,,,,,,0=AT_MOST_ONCE 1=AT_LEAST_ONCE 2=EXACTLY_ONCE
            Publish,retain,UINT,1,,,,,,,
            Publish,remaining,VARINT,,,,,,topic_length..payload,,
            Publish,topic_length,UINT,16,,,,,topic,,
            Publish,topic,STRING,,,,,,,,
            Publish,packet_id,UINT,16,,,qos > 0,,,1..65535,
            Publish,payload,BYTES,,,,,,,,
            """;

    static final String NESTED = """
            Layout,Field,Type,Bits,Count,ByteOrder,If,Match,Measures,Position,Role,Valid,Unit,Scale,Flags,CRC,ExtraByte
            Head,sync,UINT,8,,,,0xAA,,,constant,,,,,,
            Head,size,UINT,8,,,,,(options..samples - 2) / 2,,,,,,,,
            Head,number,UINT,8,,,,,,,counter,,,,,,
            Option,kind,UINT,8,,,,,,,,,,,1=A 4=C,,
            Option,n,UINT,8,,,,,,,,,,,,,
            Option,value,BYTES,,n * 2,,kind not in 0 9..,,,,,,,,,,
            Signals,volts,UINT,12,,LE,,,,4,,90..150,V,0.1,,,
            Signals,spare,UINT,4,,LE,,,,0,padding,,,,,,
            Signals,heat,FLOAT,,,,,,,16,,-40..85,,,,,
            Frame,head,Head,,,,,,,,,,,,,,
            Frame,signals,Signals,,,,,,,,,,,,,,
            Frame,options,Option,,2,,,,,,,,,,,,
            Frame,samples,SINT,16,*,LE,,,,,,,,,,,
            Frame,crc,CRC,,,,,,,,,,,,,width=16 poly=0x1021 refin=true,7
            """;

    private LayoutTables() {}

    static Layouts layouts(String text) {
        return LayoutsReader.read(new TableFile("l.csv", text));
    }

    static FaultTable faults(String layouts, String text) {
        return FaultTableReader.read(
                new TableFile("t.csv", text), new BufferLayout(Optional.empty(), 0), Optional.of(layouts(layouts)));
    }
}
