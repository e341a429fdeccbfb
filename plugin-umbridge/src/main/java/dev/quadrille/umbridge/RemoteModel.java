package dev.quadrille.umbridge;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.opaque.ExternalModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One model of a server, with its inputs laid end to end in one vector, and its outputs in another. */
final class RemoteModel {
    private static final int MOST_INPUTS = 100_000_000;

    private final Client client;
    private final String name;
    private final Map<String, Value> config;
    private final boolean hasGradient;
    private final int[] inputSizes;
    private final int[] outputSizes;

    /** Asks the server what it offers. */
    RemoteModel(Client client, Settings settings) {
        this.client = client;
        config = settings.get(UmBridgeModel.CONFIG);
        name = choose(client.info(), settings);
        if (!(client.post("ModelInfo", Map.of("name", name), 0).get("support") instanceof Map<?, ?> support)
                || !Boolean.TRUE.equals(support.get("Evaluate"))) {
            throw settings.error(UmBridgeModel.NAME, "stands for a model that does not support Evaluate; name another");
        }
        hasGradient = Boolean.TRUE.equals(support.get("Gradient"));
        inputSizes = sizes("InputSizes", "inputSizes", MOST_INPUTS);
        outputSizes = sizes("OutputSizes", "outputSizes", ExternalModel.MOST_OUTPUTS);
    }

    private String choose(Map<String, Object> info, Settings settings) {
        String version = String.valueOf(info.get("protocolVersion"));
        if (!version.equals("1.0")) {
            throw client.fault("Info", "gave the protocol version " + version + ", not UM-Bridge's 1.0");
        }
        if (!(info.get("models") instanceof List<?> listed)) {
            throw client.fault("Info", "lists no model");
        }
        List<String> names = listed.stream().map(String::valueOf).toList();
        Optional<String> wanted = settings.get(UmBridgeModel.NAME);
        if (wanted.isEmpty() ? names.size() > 1 : !names.contains(wanted.get())) {
            throw settings.error(
                    UmBridgeModel.NAME,
                    wanted.map(one -> "is \"" + one + "\", which the server lacks; ")
                                    .orElse("is missing, and the server has several models; ")
                            + ExternalModel.printable(Spelling.cure(wanted.orElse(""), names)));
        }
        return wanted.orElse(names.getFirst());
    }

    private int[] sizes(String call, String key, int most) {
        if (client.post(call, request(), 0).get(key) instanceof double[] sizes
                && Arrays.stream(sizes).allMatch(size -> size >= 0 && size == Math.rint(size))
                && Arrays.stream(sizes).sum() >= 1
                && Arrays.stream(sizes).sum() <= most) {
            return Arrays.stream(sizes).mapToInt(size -> (int) size).toArray();
        }
        throw client.fault(call, "gave no " + key + " that add up to between 1 and " + most);
    }

    private Map<String, Object> request() {
        Map<String, Object> request = new LinkedHashMap<>();
        request.put("name", name);
        request.put("config", config);
        return request;
    }

    private Map<String, Object> requestAt(double[] point) {
        Map<String, Object> request = request();
        request.put("input", split(point, inputSizes));
        return request;
    }

    private static List<double[]> split(double[] all, int[] sizes) {
        List<double[]> vectors = new ArrayList<>();
        for (int k = 0, end = 0; k < sizes.length; end += sizes[k++]) {
            vectors.add(Arrays.copyOfRange(all, end, end + sizes[k]));
        }
        return vectors;
    }

    int inputs() {
        return Arrays.stream(inputSizes).sum();
    }

    int outputs() {
        return Arrays.stream(outputSizes).sum();
    }

    boolean hasGradient() {
        return hasGradient;
    }

    double[] evaluate(double[] point) {
        return Json.joined(client.post("Evaluate", requestAt(point), outputs()).get("output"), outputSizes)
                .orElseThrow(() -> client.fault(
                        "Evaluate", "did not give lists of numbers of the sizes " + Arrays.toString(outputSizes)));
    }

    /** J' w, by a request for each pair of an input vector and an output vector that has weight. */
    double[] gradient(double[] point, double[] weights) {
        double[] gradient = new double[point.length];
        Map<String, Object> request = requestAt(point);
        List<double[]> sensitivities = split(weights, outputSizes);
        for (int out = 0; out < outputSizes.length; out++) {
            if (Arrays.stream(sensitivities.get(out)).allMatch(weight -> weight == 0)) {
                continue;
            }
            for (int in = 0, first = 0; in < inputSizes.length; first += inputSizes[in++]) {
                request.putAll(Map.of("outWrt", out, "inWrt", in, "sens", sensitivities.get(out)));
                if (!(client.post("Gradient", request, inputSizes[in]).get("output") instanceof double[] part)
                        || part.length != inputSizes[in]) {
                    throw client.fault("Gradient", "did not give a list of " + inputSizes[in] + " numbers");
                }
                for (int j = 0; j < part.length; j++) {
                    gradient[first + j] += part[j];
                }
            }
        }
        return gradient;
    }
}
