/** What a toolset offers besides tools: resources, prompts and skills. */
@NullMarked
package dev.bridle.server.library;

import org.jspecify.annotations.NullMarked;
