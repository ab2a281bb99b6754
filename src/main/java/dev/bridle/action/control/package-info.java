/** Steering a workspace: its browser, batches, waits and scripts. */
@Internal
@NullMarked
package dev.bridle.action.control;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
