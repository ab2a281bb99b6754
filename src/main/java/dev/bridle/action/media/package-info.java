/** Players and their controls, and the gestures that those need. */
@NullMarked
package dev.bridle.action.media;

import org.jspecify.annotations.NullMarked;
