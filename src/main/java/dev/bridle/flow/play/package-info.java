/**
 * Flows whose steps are Bridle's own tools: their checks, their replay, and the {@code flow} tool.
 */
@Internal
@NullMarked
package dev.bridle.flow.play;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
