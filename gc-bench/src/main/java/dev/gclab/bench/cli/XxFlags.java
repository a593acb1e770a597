package dev.gclab.bench.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Options spelled as HotSpot's: {@code -XX:+Flag}, {@code -XX:-Flag}, {@code -XX:Name=value}. */
public final class XxFlags {
  private static final String XX = "X:";
  private static final Pattern SWITCH = Pattern.compile(XX + "([+-])(\\w+)");
  private static final Pattern SETTING = Pattern.compile(XX + "(\\w+)=(.*)", Pattern.DOTALL);

  // Picocli attaches values to one-letter options only, so to it all of these are -X. Its help
  // would misspell them, so each command's footer describes them.
  @Option(names = "-X", paramLabel = "as in -XX:-ResizePLAB", hidden = true)
  private List<String> options = new ArrayList<>();

  /**
   * Returns the values of the {@code -XX:} flags by name, in order. A switch is {@code true} or
   * {@code false}. As in HotSpot, the last mention of a flag wins.
   */
  public Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String option : options) {
      Matcher onOrOff = SWITCH.matcher(option);
      Matcher setting = SETTING.matcher(option);
      if (onOrOff.matches()) {
        values.put(onOrOff.group(2), String.valueOf(onOrOff.group(1).equals("+")));
      } else if (setting.matches()) {
        values.put(setting.group(1), setting.group(2));
      } else if (option.startsWith("X")) {
        throw new BadInputException(
            "-X" + option + " is not a flag; write -XX:+Name, -XX:-Name or -XX:Name=value.");
      }
    }
    return values;
  }

  /** Returns the options with one X as they were typed, such as {@code -Xlog:gc*} or -Xmn12m. */
  public List<String> otherOptions() {
    return options.stream().filter(o -> !o.startsWith("X")).map(o -> "-X" + o).toList();
  }
}
