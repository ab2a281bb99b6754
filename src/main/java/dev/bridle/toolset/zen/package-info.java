/** The tools of mcp-zen, for the browser that the user already has open. */
@NullMarked
package dev.bridle.toolset.zen;

import org.jspecify.annotations.NullMarked;
