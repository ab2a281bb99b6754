/** The HTTP server, which puts MCP and REST behind one set of checks. */
@NullMarked
package dev.bridle.server.http;

import org.jspecify.annotations.NullMarked;
