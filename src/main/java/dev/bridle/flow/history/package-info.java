/** Turns what a workspace did into a flow. */
@NullMarked
package dev.bridle.flow.history;

import org.jspecify.annotations.NullMarked;
