/** The tools of mcp-zen, for the browser that the user already has open. */
@Internal
@NullMarked
package dev.bridle.toolset.zen;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
