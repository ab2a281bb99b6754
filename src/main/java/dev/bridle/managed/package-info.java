/** Short-lived sessions that are opened from profiles, their ceilings and their history. */
@Internal
@NullMarked
package dev.bridle.managed;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
