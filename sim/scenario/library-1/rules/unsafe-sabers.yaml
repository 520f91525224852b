description: A botch with a saber cuts a wielder who has less than Control 2.
unsafe_sabers: true
