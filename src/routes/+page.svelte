<!-- The shell shows the new conversation, so that it stays mounted when its address becomes `#/c/<id>`. -->
