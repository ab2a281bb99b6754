/** For scripts that work by selectors and plain values, rather than by refs and snapshots. */
@NullMarked
package dev.bridle.action.harvest;

import org.jspecify.annotations.NullMarked;
