<?xml version="1.0" encoding="UTF-8"?>
<SpaceSystem name="Craft" xmlns="http://www.omg.org/spec/XTCE/20180204">
  <TelemetryMetaData>
    <ParameterTypeSet>
      <IntegerParameterType name="u4"><IntegerDataEncoding sizeInBits="4"/></IntegerParameterType>
      <IntegerParameterType name="u8"><IntegerDataEncoding/></IntegerParameterType>
      <IntegerParameterType name="alias" baseType="u8"/>
      <IntegerParameterType name="bcd"><IntegerDataEncoding encoding="BCD"/></IntegerParameterType>
      <EnumeratedParameterType name="kind">
        <IntegerDataEncoding sizeInBits="4"/>
        <EnumerationList><Enumeration value="1" label="POWER"/><Enumeration value="2" label="LOG"/></EnumerationList>
      </EnumeratedParameterType>
      <FloatParameterType name="volts">
        <UnitSet><Unit>V</Unit></UnitSet>
        <IntegerDataEncoding sizeInBits="16" encoding="twosCompliment">
          <ByteOrderList><Byte byteSignificance="0"/><Byte byteSignificance="1"/></ByteOrderList>
          <DefaultCalibrator><PolynomialCalibrator><Term exponent="1" coefficient="0.1"/></PolynomialCalibrator></DefaultCalibrator>
        </IntegerDataEncoding>
        <ValidRange minInclusive="0" maxExclusive="30"/>
        <DefaultAlarm><StaticAlarmRanges><WarningRange minInclusive="11" maxInclusive="14"/></StaticAlarmRanges></DefaultAlarm>
      </FloatParameterType>
      <FloatParameterType name="curved">
        <FloatDataEncoding>
          <DefaultCalibrator><PolynomialCalibrator><Term exponent="2" coefficient="3"/></PolynomialCalibrator></DefaultCalibrator>
        </FloatDataEncoding>
      </FloatParameterType>
      <AggregateParameterType name="cell">
        <MemberList><Member name="number" typeRef="u8"/><Member name="level" typeRef="volts"/></MemberList>
      </AggregateParameterType>
      <ArrayParameterType name="cells" arrayTypeRef="cell">
        <DimensionList>
          <Dimension>
            <StartingIndex><FixedValue>0</FixedValue></StartingIndex>
            <EndingIndex><DynamicValue><ParameterInstanceRef parameterRef="size"/><LinearAdjustment intercept="-1"/></DynamicValue></EndingIndex>
          </Dimension>
        </DimensionList>
      </ArrayParameterType>
      <BinaryParameterType name="blob">
        <BinaryDataEncoding>
          <SizeInBits><DynamicValue><ParameterInstanceRef parameterRef="size"/><LinearAdjustment slope="8" intercept="8"/></DynamicValue></SizeInBits>
        </BinaryDataEncoding>
      </BinaryParameterType>
      <StringParameterType name="tag">
        <StringDataEncoding><SizeInBits><Fixed><FixedValue>16</FixedValue></Fixed></SizeInBits></StringDataEncoding>
      </StringParameterType>
      <StringParameterType name="line">
        <StringDataEncoding><SizeInBits><TerminationChar>00</TerminationChar></SizeInBits></StringDataEncoding>
      </StringParameterType>
    </ParameterTypeSet>
    <ParameterSet>
      <Parameter name="kind" parameterTypeRef="kind"/>
      <Parameter name="size" parameterTypeRef="u4"/>
      <Parameter name="bus" parameterTypeRef="volts"/>
      <Parameter name="clock" parameterTypeRef="bcd"/>
      <Parameter name="temperature" parameterTypeRef="curved"/>
      <Parameter name="cells" parameterTypeRef="cells"/>
      <Parameter name="data" parameterTypeRef="blob"/>
      <Parameter name="tag" parameterTypeRef="tag"/>
      <Parameter name="line" parameterTypeRef="line"/>
      <Parameter name="extra" parameterTypeRef="alias"/>
    </ParameterSet>
    <ContainerSet>
      <SequenceContainer name="Header">
        <EntryList><ParameterRefEntry parameterRef="kind"/><ParameterRefEntry parameterRef="size"/></EntryList>
      </SequenceContainer>
      <SequenceContainer name="Power">
        <EntryList>
          <ParameterRefEntry parameterRef="bus">
            <LocationInContainerInBits referenceLocation="containerStart"><FixedValue>16</FixedValue></LocationInContainerInBits>
          </ParameterRefEntry>
          <ParameterRefEntry parameterRef="clock"/>
          <ParameterRefEntry parameterRef="temperature"/>
          <ParameterRefEntry parameterRef="cells"/>
          <ParameterRefEntry parameterRef="extra">
            <IncludeCondition><Comparison parameterRef="bus" comparisonOperator="&lt;" value="1.5"/></IncludeCondition>
          </ParameterRefEntry>
        </EntryList>
        <BaseContainer containerRef="Header">
          <RestrictionCriteria><Comparison parameterRef="kind" value="POWER"/></RestrictionCriteria>
        </BaseContainer>
      </SequenceContainer>
      <SequenceContainer name="Circle"><EntryList/><BaseContainer containerRef="Circle"/></SequenceContainer>
    </ContainerSet>
  </TelemetryMetaData>
  <CommandMetaData>
    <ArgumentTypeSet>
      <IntegerArgumentType name="byte"><IntegerDataEncoding/></IntegerArgumentType>
      <IntegerArgumentType name="rate">
        <IntegerDataEncoding sizeInBits="16" byteOrder="leastSignificantByteFirst"/>
        <ValidRangeSet><ValidRange minInclusive="1" maxInclusive="500"/></ValidRangeSet>
      </IntegerArgumentType>
    </ArgumentTypeSet>
    <MetaCommandSet>
      <MetaCommand name="Any" abstract="true">
        <ArgumentList><Argument name="code" argumentTypeRef="byte"/></ArgumentList>
        <CommandContainer name="AnyPacket">
          <EntryList>
            <FixedValueEntry name="sync" binaryValue="EB90" sizeInBits="16"/>
            <FixedValueEntry name="length" binaryValue="00" sizeInBits="8"/>
            <ArgumentRefEntry argumentRef="code"/>
          </EntryList>
        </CommandContainer>
      </MetaCommand>
      <MetaCommand name="Set-Rate">
        <BaseMetaCommand metaCommandRef="Any">
          <ArgumentAssignmentList><ArgumentAssignment argumentName="code" argumentValue="7"/></ArgumentAssignmentList>
        </BaseMetaCommand>
        <ArgumentList><Argument name="rate" argumentTypeRef="rate"/></ArgumentList>
        <CommandContainer name="RatePacket">
          <EntryList><ArgumentRefEntry argumentRef="rate"/></EntryList>
          <BaseContainer containerRef="AnyPacket"/>
        </CommandContainer>
      </MetaCommand>
    </MetaCommandSet>
  </CommandMetaData>
  <SpaceSystem name="Payload">
    <TelemetryMetaData>
      <ContainerSet>
        <SequenceContainer name="Log">
          <EntryList>
            <ParameterRefEntry parameterRef="../data"/>
            <ParameterRefEntry parameterRef="/Craft/tag"><RepeatEntry><Count><FixedValue>2</FixedValue></Count></RepeatEntry></ParameterRefEntry>
            <ParameterRefEntry parameterRef="line"/>
            <ParameterRefEntry parameterRef="extra"/>
          </EntryList>
          <BaseContainer containerRef="Header">
            <RestrictionCriteria>
              <ComparisonList>
                <Comparison parameterRef="kind" value="2" comparisonOperator="&gt;=" useCalibratedValue="false"/>
                <Comparison parameterRef="kind" value="4" comparisonOperator="!=" useCalibratedValue="false"/>
              </ComparisonList>
            </RestrictionCriteria>
          </BaseContainer>
        </SequenceContainer>
      </ContainerSet>
    </TelemetryMetaData>
  </SpaceSystem>
</SpaceSystem>
