/** The files in which other tools keep logins. */
@Internal
@NullMarked
package dev.bridle.workspace.logins.exchange;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
