/** For scripts that work by selectors and plain values, rather than by refs and snapshots. */
@Internal
@NullMarked
package dev.bridle.action.harvest;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
