/** Who may use the HTTP doors. */
@Internal
@NullMarked
package dev.bridle.server.auth;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
