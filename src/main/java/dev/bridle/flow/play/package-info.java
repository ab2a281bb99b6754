/**
 * Flows whose steps are Bridle's own tools: their checks, their replay, and the {@code flow} tool.
 */
@NullMarked
package dev.bridle.flow.play;

import org.jspecify.annotations.NullMarked;
