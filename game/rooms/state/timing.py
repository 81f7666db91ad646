"""Every length of time in a room, in seconds."""

DAY = 24 * 60 * 60

BEAT = 0.9  # before a computer's move, and for a finished bout's table to be seen
ROUND = (1.0, 2.0)  # a round of throwing in lasts at least a random time between these
SILENCE = 10  # in a round, among three or more people, is a pass
SILENCE_WITHOUT_SCRIPTS = 30
LONGEST_ROUND = 90  # however often a raised card starts that countdown again
NO_LEAD = 3  # after every deal to several people, so that the wait does not tell who may ask for a redeal
RELOAD = 2  # a waiting page without scripts; the wait above is longer by as much
REDEAL_ANSWER = 12  # after that wait, for which a computer holds back its first lead

PHRASE = 5  # stays by its seat
BETWEEN_PHRASES = 3

SEEN_AGAIN = 15  # a request notes its visitor's presence no more often
SEEN_BY_ITS_PAGE = 18  # nor does a page that asks by itself, as its stream has usually done so already
AWAY = 40  # with no request and no stream
READING_WITHOUT_SCRIPTS = 600  # a page that does not reload counts as presence for so long
HOST_AWAY = 120  # then the next person is the host
PLAYER_OVERDUE = 60  # away, or not moving; then the others may seat a computer
ONLY_OPPONENT_OVERDUE = DAY
ABANDONED = 300  # after the last stranger was seen, their game is given up

CLOCK_SKEW = 4  # between nodes; a stored time that is further ahead means that the clock was set back
LONGEST_REST = 0.7  # of the scheduler; under the shortest pause of a game, so that it sees the end coming
LEAST_REST = 0.05  # it then finds several rooms due, instead of querying for each

LOBBY_KEPT = DAY  # and a table of strangers
ROOM_KEPT = 30 * DAY
