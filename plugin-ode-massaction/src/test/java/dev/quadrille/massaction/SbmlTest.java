package dev.quadrille.massaction;

import static dev.quadrille.massaction.Models.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SbmlTest {
    private static final String LEVEL_3 = "level3/version2/core' level='3' version='2'";
    private static final String TIME = "<csymbol definitionURL='http://www.sbml.org/sbml/symbols/time'>t</csymbol>";

    /** S, at a concentration of 3 in a volume of 2, decays at the local rate 1. */
    private static final String DECAY = """
            <sbml xmlns='http://www.sbml.org/sbml/level3/version2/core' level='3' version='2'>
            <model>
            <listOfCompartments><compartment id='V' size='2' constant='false'/></listOfCompartments>
            <listOfSpecies><species id='S' compartment='V' initialAmount='6' hasOnlySubstanceUnits='false'/></listOfSpecies>
            <listOfParameters><parameter id='k' value='5'/><parameter id='x'/></listOfParameters>
            <listOfRules/>
            <listOfReactions><reaction id='R'>
            <listOfReactants><speciesReference species='S' stoichiometry='1'/></listOfReactants>
            <kineticLaw>[<apply><times/><ci>k</ci><ci>S</ci><ci>V</ci></apply>]
            <listOfLocalParameters><localParameter id='k' value='1'/></listOfLocalParameters>
            </kineticLaw></reaction></listOfReactions>
            </model></sbml>
            """;

    @TempDir
    Path folder;

    /** Square brackets stand for the tags of MathML. */
    private Map<String, Object> model(String text) throws IOException {
        String xml = text.replace("[", "<math xmlns='http://www.w3.org/1998/Math/MathML'>")
                .replace("]", "</math>");
        return new HashMap<>(
                Map.of("sbml", Files.writeString(folder.resolve("m.xml"), xml).toString()));
    }

    private static String withRule(String rule) {
        return DECAY.replace("<listOfRules/>", "<listOfRules>" + rule + "</listOfRules>");
    }

    private static String withX(String math) {
        return withRule("<assignmentRule variable='x'>[" + math + "]</assignmentRule>");
    }

    private void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> Models.prepare(model(text), List.of(at(1, "S"))))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void aGrowingVolumeDilutesAndLeavesTheAmount() throws IOException {
        String rate = "<apply><csymbol definitionURL='http://www.sbml.org/sbml/symbols/rateOf'/><ci>S</ci></apply>";
        String text = withRule("<rateRule variable='V'>[<cn>2</cn>]</rateRule><assignmentRule variable='x'>[" + rate
                + "]</assignmentRule>");
        double amount = 6 / Math.E;
        assertThat(Models.solve(model(text), List.of(at(1, "amount(S)"), at(1, "S"), at(1, "R"), at(1, "x"))))
                .containsExactly(new double[] {amount, amount / 4, amount, -amount * 3 / 8}, within(1e-6));
    }

    @Test
    void aStudySetsValuesAndMakesLocalParametersUncertain() throws IOException {
        Map<String, Object> model = model(DECAY);
        model.put("rates", Map.of("V", 3));
        model.put("uncertain", List.of("R_k"));
        assertThat(Models.prepare(model, List.of(at(1, "concentration(S)"))).solve(new double[] {2})[0])
                .isCloseTo(2 * Math.exp(-2), within(1e-6));
    }

    @Test
    void aSpeciesWithOnlySubstanceUnitsMeansItsAmount() throws IOException {
        assertThat(Models.solve(
                        model(DECAY.replace("Units='false'", "Units='true'")),
                        List.of(at(0.5, "S"), at(0, "concentration(S)"))))
                .containsExactly(new double[] {6 / Math.E, 3}, within(1e-6));
    }

    @Test
    void level2HasDefaultsAndStoichiometryMath() throws IOException {
        String text = DECAY.replace(LEVEL_3, "level2/version4' level='2' version='4'")
                .replace(
                        " stoichiometry='1'/>",
                        "><stoichiometryMath>[<ci>k</ci>]</stoichiometryMath></speciesReference>")
                .replace("LocalParameters", "Parameters")
                .replace("localParameter", "parameter");
        assertThat(Models.solve(model(text), List.of(at(0.2, "S")))[0]).isCloseTo(3 / Math.E, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <cn type='integer'>30000000000</cn>                                              | 3e10
            <cn type='e-notation'> 0.0001 <sep/> 6 </cn>                                     | 100
            <cn type='rational'>1<sep/>4</cn>                                                | 0.25
            <apply><root/><degree><cn>5</cn></degree><cn>-32</cn></apply>                    | -2
            <apply><log/><cn>1000</cn></apply>                                               | 3
            <apply><log/><logbase><cn>2</cn></logbase><cn>8</cn></apply>                     | 3
            <apply><lt/><cn>1</cn><ci>k</ci><cn>4</cn></apply>                               | 0
            <apply><times/></apply>                                                          | 1
            <apply><rem/><cn>-7</cn><ci>k</ci></apply>                                       | -2
            <apply><divide/><apply><apply><plus/><ci>k</ci><true/></apply></apply><cn>2</cn></apply> | 3
            <apply><minus/><semantics><ci>k</ci><annotation>a</annotation></semantics><cn>1</cn></apply> | 4
            <piecewise><piece><cn>1</cn><false/></piece><otherwise><cn>2</cn></otherwise></piecewise> | 2
            """)
    void readsMathMl(String math, double value) throws IOException {
        assertThat(Models.solve(model(withX(math)), List.of(at(0, "x")))[0]).isCloseTo(value, within(1e-12));
    }

    @Test
    void notesMayHoldMuchEscapedText() throws IOException {
        String notes = "<notes>" + "&lt;p&gt;".repeat(100_000) + "</notes><listOfRules";
        assertThat(Models.solve(model(withX(TIME).replace("<listOfRules", notes)), List.of(at(2, "x"))))
                .containsExactly(2);
    }

    @Test
    void aLongSumMayBeNestedInPairs() throws IOException {
        String sum = "<apply><plus/>".repeat(900) + TIME + "<ci>k</ci></apply>".repeat(900);
        assertThat(Models.solve(model(withX(sum)), List.of(at(2, "x")))).containsExactly(4502);
        assertRefused(withX("<apply><sin/>".repeat(5000) + TIME + "</apply>".repeat(5000)), "m.xml:6", "nest");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <listOfRules/>    | <listOfEvents><event id='e'/></listOfEvents>   | 6 | an event e
            <listOfRules/>    | <listOfRules><algebraicRule/></listOfRules>    | 6 | algebraic rule
            id='R'            | id='R' fast='true'                             | 7 | fast reaction R
            <times/>          | <csymbol definitionURL='http://www.sbml.org/sbml/symbols/delay'/> | 9 | a delay
            level='3'         | level='3' xmlns:c='http://www.sbml.org/sbml/level3/version1/comp/version1' c:required='true' | 1 | required package comp
            level='3'         | level='1'                                      | 1 | Level 1
            <listOfRules/>    | <listOfRule/>                                  | 6 | did you mean listOfRules?
            <listOfRules/>    | <listOfSpecies/>                               | 6 | a second <listOfSpecies>
            initialAmount     | initialAmout                                   | 4 | the attribute initialAmout
            initialAmount='6' | " "                                            | 4 | species S has no value
            Amount='6'        | Amount='6,5'                                   | 4 | must be a number
            Units='false'     | Units='yes'                                    | 4 | true or false
            id='x'            | id='S'                                         | 5 | the id S is declared a second time
            compartment='V'   | compartment='W'                                | 4 | unknown compartment
            species='S'       | species='T'                                    | 8 | unknown species
            stoichiometry='1' | " "                                            | 8 | stoichiometry of S is missing
            <ci>V</ci>        | <ci>W</ci>                                     | 9 | unknown name
            <ci>V</ci>        | <ci>x</ci>                                     | 5 | parameter x has no value
            <ci>V</ci>        | <ci>R</ci>                                     | 7 | depends on itself
            <times/>          | <sum/>                                         | 9 | <sum> cannot stand here
            <times/>          | <divide/>                                      | 9 | it takes 2 arguments
            <times/>          | <ci>f</ci>                                     | 9 | function f has no definition
            </model>          | </modl>                                        | 12 | XML is malformed
            """)
    void refusesByNameAndLine(String old, String fault, int line, String complaint) {
        assertRefused(DECAY.replace(old, fault), "m.xml:" + line + ":", complaint);
    }

    @Test
    void refusesFunctionsThatWouldNeverEnd() {
        StringBuilder functions = new StringBuilder("<model><listOfFunctionDefinitions>");
        for (int i = 0; i < 60; i++) {
            String call = i == 0 ? "<ci>a</ci>" : "<apply><ci>f" + (i - 1) + "</ci><ci>a</ci></apply>";
            functions.append(
                    "<functionDefinition id='f%d'>[<lambda><bvar><ci>a</ci></bvar><apply><times/>%s%s</apply></lambda>]</functionDefinition>"
                            .formatted(i, call, call));
        }
        String text = withX("<apply><ci>f59</ci><cn>1</cn></apply>")
                .replace("<model>", functions + "</listOfFunctionDefinitions>");
        assertRefused(text, "with its functions written out");
        assertRefused(text.replace("<ci>f57</ci>", "<ci>f59</ci>"), "f59 calls itself");
    }

    @Test
    void aFileWithPartsMovedOrMissingIsReadOrRefused() throws IOException {
        String[] parts = withX(
                        "<piecewise><piece><cn>1</cn><apply><lt/>" + TIME + "<ci>k</ci></apply></piece></piecewise>")
                .split("(?=[<\\[\\] ])|(?<=')(?=/?>)", -1);
        List<Integer> whole = IntStream.range(0, parts.length)
                .filter(i -> parts[i].matches(" .*'|<\\w+/>\\s*"))
                .boxed()
                .toList();
        SplittableRandom random = new SplittableRandom(1);
        int read = 0;
        for (int trial = 0; trial < 200; trial++) {
            String[] changed = parts.clone();
            changed[whole.get(random.nextInt(whole.size()))] =
                    random.nextBoolean() ? "" : parts[whole.get(random.nextInt(whole.size()))];
            try {
                Models.prepare(model(String.join("", changed)), List.of(at(1, "S + x")));
                read++;
            } catch (InputException e) {
                assertThat(e.getMessage()).containsPattern("m.xml:\\d+: |unknown name");
            }
        }
        assertThat(read).isBetween(10, 150);
    }

    @Test
    void opensNoOtherFileOrAddress() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "12345");
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            String url = "http://127.0.0.1:" + server.socket().getLocalPort() + "/x";
            for (String doctype : List.of(
                    "<!DOCTYPE sbml SYSTEM '" + url + "'>",
                    "<!DOCTYPE sbml [<!ENTITY % p SYSTEM '" + url + "'> %p;]>",
                    "<!DOCTYPE sbml [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>")) {
                Map<String, Object> model = model(withX("<cn>&e;</cn>"));
                Path file = folder.resolve("m.xml");
                Files.writeString(file, doctype + Files.readString(file));
                assertThatThrownBy(() -> Models.prepare(model, List.of()))
                        .hasMessageContaining("m.xml:1: the file has a DOCTYPE");
            }
            String included =
                    "<notes><i:include xmlns:i='http://www.w3.org/2001/XInclude' href='" + url + "'/></notes>";
            String schema =
                    "<model xmlns:s='http://www.w3.org/2001/XMLSchema-instance' s:schemaLocation='a " + url + "'>";
            assertThat(Models.solve(model(DECAY.replace("<model>", schema + included)), List.of(at(0, "S"))))
                    .containsExactly(3);
            assertThat(server.accept()).isNull();
        }
    }
}
