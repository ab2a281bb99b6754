/** The files in which other tools keep logins. */
@NullMarked
package dev.bridle.workspace.logins.exchange;

import org.jspecify.annotations.NullMarked;
