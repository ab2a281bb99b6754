/** Steering a workspace: its browser, batches, waits and scripts. */
@NullMarked
package dev.bridle.action.control;

import org.jspecify.annotations.NullMarked;
