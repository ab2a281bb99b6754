/** Who may use the HTTP doors. */
@NullMarked
package dev.bridle.server.auth;

import org.jspecify.annotations.NullMarked;
