/** The tools and routes of selenium-flow, translated to actions and back. */
@Internal
@NullMarked
package dev.bridle.toolset.workspace;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
