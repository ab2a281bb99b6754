/** The routes under {@code /admin}: what the console shows, and what it can do. */
@NullMarked
package dev.bridle.toolset.admin;

import org.jspecify.annotations.NullMarked;
