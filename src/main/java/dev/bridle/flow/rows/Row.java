package dev.bridle.flow.rows;

import tools.jackson.databind.node.ObjectNode;

/**
 * One row of a data file.
 *
 * @param cells all of it, by the file's own names, with passwords masked
 * @param params those cells that are parameters, by the flow's names
 * @param identity those of its own parameters that are no password
 */
public record Row(int line, ObjectNode cells, ObjectNode params, ObjectNode identity) {}
