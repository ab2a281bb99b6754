package dev.bridle.base;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins ES modules into one classic script, which is all that a browser will inject, so that
 * building needs no JavaScript tools. It understands {@code import { a, b } from './x.js';} and
 * {@code export function|const|class name}, each at the start of a line. There may be no cycles,
 * and no string that spans lines.
 */
public final class Linker {
  private final Map<String, String> variables = new HashMap<>();
  private final StringBuilder script = new StringBuilder();

  private Linker() {}

  /** An expression that runs the module, and whose value is the module's exports. */
  public static String link(String entry) {
    var linker = new Linker();
    String exports = linker.add(entry);
    return "(()=>{'use strict';\n" + linker.script + "return " + exports + "})()";
  }

  private String add(String path) {
    String known = variables.putIfAbsent(path, "");
    if (known != null) {
      if (known.isEmpty()) {
        throw new IllegalStateException("The imports of " + path + " form a cycle");
      }
      return known;
    }
    var body = new StringBuilder();
    List<String> exports = new ArrayList<>();
    var statement = new StringBuilder();
    for (String line : Resources.text("js/" + path).lines().toList()) {
      if (line.startsWith("import ") || !statement.isEmpty()) {
        statement.append(line);
        if (line.endsWith(";")) {
          body.append(importOf(statement.toString(), path));
          statement.setLength(0);
        }
      } else if (line.startsWith("export ")) {
        exports.add(declaredName(line));
        body.append(line, "export ".length(), line.length()).append('\n');
      } else if (!isComment(line.strip())) {
        body.append(line.strip()).append('\n');
      }
    }
    String variable = "$module" + script.length();
    script.append("const ").append(variable).append("=(()=>{").append(body);
    script.append("return{").append(String.join(",", exports)).append("}})();\n");
    variables.put(path, variable);
    return variable;
  }

  private String importOf(String statement, String importer) {
    String names = statement.substring(statement.indexOf('{'), statement.indexOf('}') + 1);
    String relative = statement.substring(statement.indexOf('\'') + 1, statement.lastIndexOf('\''));
    return "const " + names + "=" + add(URI.create(importer).resolve(relative).toString()) + ";\n";
  }

  private static String declaredName(String line) {
    int start = line.indexOf(' ', line.startsWith("export async ") ? 13 : 7) + 1;
    int end = start;
    while (Character.isJavaIdentifierPart(line.charAt(end))) {
      end++;
    }
    return line.substring(start, end);
  }

  /** Whether the line holds nothing but a comment, or a part of one. */
  private static boolean isComment(String line) {
    int close = line.indexOf("*/");
    boolean block =
        line.startsWith("/*") || line.startsWith("* ") || line.equals("*") || close == 0;
    return line.isEmpty()
        || line.startsWith("//")
        || (block && (close < 0 || close == line.length() - 2));
  }
}
