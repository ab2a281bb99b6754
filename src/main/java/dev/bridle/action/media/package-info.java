/** Players and their controls, and the gestures that those need. */
@Internal
@NullMarked
package dev.bridle.action.media;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
